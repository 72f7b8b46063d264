"""Reading code in C++."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from judge.authoring.reading_code.writer import Writer
from judge.shapes.formula.expressions import Apply, Name, Node, Number
from judge.shapes.model import Either, Field, Range, Repeat

MAX_LONG_LONG = 2**63 - 1
KEYWORDS = """and asm auto bool break case char class const default do double else enum float for
    friend goto if int long main new not or private public return short signed solve static std
    string struct switch this throw true false try union using vector void while xor cin ws item
    line words min max abs ends_with getline""".split()
OPERATORS = ("+", "-", "*", "/", "%")


def _quoted(text: str) -> str:
    return (
        '"'
        + "".join(each if each.isalnum() or each in " -" else _escaped(each) for each in text)
        + '"'
    )


def _escaped(letter: str) -> str:
    return "".join(f"\\{byte:03o}" for byte in letter.encode(errors="surrogateescape"))


def _item_type(field: Field) -> str:
    kind = field.kind
    if not isinstance(kind, Range):
        return "string"
    if kind.places:
        return "double"
    is_huge = any(abs(end.constant or 0) > MAX_LONG_LONG for end in (kind.low, kind.high))
    return "string" if is_huge else "long long"


class CppWriter(Writer):
    reserved = KEYWORDS

    def __init__(self) -> None:
        super().__init__()
        self.declared: set[str] = set()

    @contextmanager
    def block(self, head: str) -> Iterator[None]:
        self.say(f"{head} {{".lstrip())
        self.depth += 1
        yield
        self.depth -= 1
        self.say("}")

    def _operand(self, node: Node) -> str:
        is_compound = isinstance(node, Apply) and node.operator in OPERATORS
        return f"({self.code_of(node)})" if is_compound else self.code_of(node)

    def code_of(self, node: Node) -> str:
        match node:
            case Number(value):
                return str(value)
            case Name(field):
                return self.target(field)
            case Apply("len", (whole,)):
                return f"(long long){self.code_of(whole)}.size()"
            case Apply("^", (base, exponent)):
                return f"llroundl(powl({self.code_of(base)}, {self.code_of(exponent)}))"
            case Apply(operator, operands) if operator in OPERATORS:
                sign = operator if len(operands) == 1 else ""
                return sign + f" {operator} ".join(map(self._operand, operands))
            case Apply("min" | "max" as function, operands):
                return f"{function}<long long>({{{', '.join(map(self.code_of, operands))}}})"
            case Apply("abs", (inner,)):
                return f"abs({self.code_of(inner)})"
        raise ValueError("a length of the shape cannot be written in C++")

    def type_of(self, field: Field) -> str:
        depth = self.loops_around[field] + bool(field.count)
        return "vector<" * depth + _item_type(field) + ">" * depth

    def declare(self, field: Field) -> None:
        if self.names[field] not in self.declared:
            self.declared.add(self.names[field])
            self.say(f"{self.type_of(field)} {self.names[field]};")

    def _size(self, field: Field, count: str) -> None:
        if self.names[field] in self.declared:
            self.say(f"{self.target(field)}.resize({count});")
        else:
            self.declared.add(self.names[field])
            self.say(f"{self.type_of(field)} {self.names[field]}({count});")

    def _read_to_end_of_line(self, field: Field, target: str) -> None:
        with self.block(""):
            self.say("string line;")
            if self.is_at_line_start:
                self.say("if (cin.peek() == '\\n') cin.get();")
            self.say("getline(cin, line);")
            self.say("istringstream words(line);")
            self.say(f"for ({_item_type(field)} item; words >> item;) {target}.push_back(item);")
            self.say("cin.unget();")

    def read(self, field: Field, target: str) -> None:
        if field.count and field.count.exact:
            self._size(field, self.code_of(field.count.exact.tree))
            self.say(f"for (auto &item : {target}) cin >> item;")
            return
        self.declare(field)
        if field.count:
            self._read_to_end_of_line(field, target)
        else:
            self.say(f"getline(cin >> ws, {target});" if field.is_text else f"cin >> {target};")

    def skip(self, field: Field) -> None:
        self.say("{ string item; cin >> item; }")

    def read_kind(self, either: Either, target: str) -> None:
        self.read(self.kinds[either], target)

    def make_column(self, field: Field, count: str | None) -> None:
        if count:
            self._size(field, count)
        else:
            self.declare(field)

    def add_row(self, columns: Sequence[Field], index: str) -> None:
        self.say(*(f"{self.target(field)}.emplace_back();" for field in columns))

    def loop_head(self, repeat: Repeat, index: str) -> str:
        if repeat.until is None:
            test = f"{index} < {self.code_of(repeat.count.low.tree)}"
        else:
            test = f"!ends_with({_quoted(repeat.until)})"
        return f"for (int {index} = 0; {test}; {index}++)"

    def branch_head(self, kind: str, words: Sequence[str], *, is_first: bool) -> str:
        test = " || ".join(f"{kind} == {_quoted(word)}" for word in words)
        return f"{'if' if is_first else 'else if'} ({test})"
