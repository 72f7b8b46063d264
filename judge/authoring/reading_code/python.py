"""Reading code in Python. It calls the methods of the class `Words` in the starters' template."""

import builtins
import keyword
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal

from judge.authoring.reading_code.python_formulas import FUNCTIONS, PLACE, NotWritten, Translator
from judge.authoring.reading_code.writer import Writer
from judge.judging.reference import STARTER_IS_UNWRITTEN
from judge.shapes.formula.expressions import Node
from judge.shapes.formula.formulas import Formula, Origin
from judge.shapes.model import Either, Field, Letters, Line, Range, Repeat, Words, first_words
from judge.shapes.outputs.model import ANYTHING
from judge.shapes.rules.rule import Rule
from judge.shapes.syntax.shape_printer import alphabet_text, field_text

UNWRITTEN = f'raise NotImplementedError("{STARTER_IS_UNWRITTEN}")'
OWN_NAMES = """given answer output text word reject solve check validate read_answer leaves re sys
    Decimal Words""".split()


def _quoted(words: Sequence[str]) -> str:
    return ", ".join(map(repr, words))


def _is_bound(end: Formula) -> bool:
    is_infinite = isinstance(end.constant, Decimal) and end.constant.is_infinite()
    return not end.is_guess and not is_infinite


def _has_guess(field: Field) -> bool:
    kind = field.kind
    ranges = [*field.lengths, kind] if isinstance(kind, Range) else field.lengths
    is_kind_a_guess = not isinstance(kind, Range) and kind.source is Origin.GUESS
    return is_kind_a_guess or any(each.low.is_guess or each.high.is_guess for each in ranges)


class PythonWriter(Writer):
    reserved = frozenset({*keyword.kwlist, *dir(builtins), *FUNCTIONS, *OWN_NAMES, PLACE})

    def __init__(self, text: str = "given") -> None:
        super().__init__()
        self.text = text  # The name of the `Words` that is read.
        self.translator = Translator(self.target, self.depth_of)

    def depth_of(self, field: Field) -> int:
        return max(self.loops_around[field] - len(self.indexes), 0) + bool(field.count)

    @contextmanager
    def block(self, head: str) -> Iterator[None]:
        self.say(head + ":")
        start = len(self.lines)
        self.depth += 1
        yield
        if all(line.lstrip().startswith("#") for line in self.lines[start:]):
            self.say("pass")
        self.depth -= 1

    def code_of(self, node: Node) -> str:
        return self.translator.formula(node)

    def call_for(self, field: Field) -> str:
        """Return the call that reads one item of the field."""
        if isinstance(field.kind, Range):
            return f"{self.text}.{'real' if field.kind.places else 'number'}()"
        return f"{self.text}.{'rest_of_line' if field.is_text else 'word'}()"

    def read(self, field: Field, target: str) -> None:
        call = self.call_for(field)
        if field.count and field.count.exact:
            call = f"[{call} for _ in range({self.code_of(field.count.exact.tree)})]"
        elif field.count:
            method = "words_on_next_line" if self.is_at_line_start else "words_left"
            call = f"[{call} for _ in {self.text}.{method}()]"
        self.say(f"{target} = {call}")

    def skip(self, field: Field) -> None:
        if field not in ANYTHING.fields:
            self.say(self.call_for(field))

    def read_kind(self, either: Either, target: str) -> None:
        words = _quoted([word for branch in either.branches for word in first_words(branch)])
        method = "choice" if all(map(first_words, either.branches)) else "optional"
        self.say(f"{target} = {self.text}.{method}({words})")

    def declare(self, field: Field) -> None:
        self.say(f"{self.target(field)} = None")

    def make_column(self, field: Field, count: str | None) -> None:
        factor = f"({count})" if count and " " in count else count
        self.say(f"{self.target(field)} = " + (f"[None] * {factor}" if count else "[]"))

    def add_row(self, columns: Sequence[Field], index: str) -> None:
        self.say(*(f"{index} = len({self.target(field)})" for field in columns[:1]))
        self.say(*(f"{self.target(field)}.append(None)" for field in columns))

    def loop_head(self, repeat: Repeat, index: str) -> str:
        if repeat.until is not None:
            return f"while not {self.text}.ends_with({repeat.until!r})"
        return f"for {index} in range({self.code_of(repeat.count.low.tree)})"

    def branch_head(self, kind: str, words: Sequence[str], *, is_first: bool) -> str:
        if not words:
            return "else"
        test = f"{kind} in ({_quoted(words)})" if words[1:] else f"{kind} == {words[0]!r}"
        return f"{'if' if is_first else 'elif'} {test}"


class CheckingWriter(PythonWriter):
    """Its code also checks the bounds and the rules. What it cannot check is left to be written."""

    def __init__(self, text: str, *, minds_lines: bool) -> None:
        super().__init__(text)
        self.minds_lines = minds_lines

    def leave_to_user(self, what: str) -> None:
        self.say(f"# {what}", UNWRITTEN)

    def _ends(self, bounds: Range) -> list[str]:
        ends = {"low": bounds.low, "high": bounds.high}
        return [f"{name}={self.code_of(e.tree)}" for name, e in ends.items() if _is_bound(e)]

    def call_for(self, field: Field) -> str:
        kind = field.kind
        if isinstance(kind, Words):
            is_known = kind.choices and kind.source is not Origin.GUESS
            return (
                f"{self.text}.choice({_quoted(kind.choices)})"
                if is_known
                else f"{self.text}.word()"
            )
        arguments = self._ends(kind if isinstance(kind, Range) else kind.length)
        if isinstance(kind, Letters) and kind.source is not Origin.GUESS:
            arguments.append(f"letters={alphabet_text(kind.alphabet)!r}")
        return f"{super().call_for(field).removesuffix(')')}{', '.join(arguments)})"

    def read(self, field: Field, target: str) -> None:
        super().read(field, target)
        if field.count and not field.count.exact:
            self._check_count(target, field.count)
        if self.minds_lines and _has_guess(field):
            self.leave_to_user(f"The statement's bounds were not found for {field_text(field)}")

    def _check_count(self, target: str, count: Range) -> None:
        self.say(f"{self.text}.within({', '.join([f'len({target})', *self._ends(count)])})")

    def end_line(self, line: Line) -> None:
        is_after_kind = not line.fields
        if self.minds_lines and (is_after_kind or not line.fields[0].is_blank):
            self.say(f"{self.text}.end_line()")

    def check(self, rule: Rule) -> None:
        if rule.source is Origin.GUESS:
            self.say(f"# The examples keep `{rule.text}`, perhaps by chance.")
            return
        try:
            self.say(f"{self.text}.require({self.translator.rule(rule)}, {rule.text!r})")
        except NotWritten:
            self.leave_to_user(f"Require that {rule.text}")
