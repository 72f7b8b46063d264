"""Finding formulas in a sentence, where nothing marks their start or their end."""

import re
from collections.abc import Callable, Collection
from decimal import Decimal
from typing import NamedTuple

from judge.shapes.formula.expressions import Apply, IndexVariable, Node, Number, Quoted, apply
from judge.statements.parse.symbols import DOTS, INDEX_LETTERS, INDEXES, as_symbol, symbols_in

NUMBER = re.compile(r"\d{1,400}(?:\.\d{1,30})?(?:[eE]\d{1,3}\b)?(?!\d)")
WORD = re.compile(r"[^\W\d_]+(?:'(?![\w'])(?<![ (]'.'))?")
QUOTED_LETTERS = re.compile(r"`([^`\s]{1,20})`|'([^'\s]{1,20})'|\"([^\"\s]{1,20})\"")
SIGN = re.compile(r" ?(<=|>=|!=|<|>|==?) ?")
COMMA = re.compile(r" ?, ?(?:and )?| and (?=\S+ ?[<>])| ?(?=\.\.\.)|(?<=\.\.\.) ")
FUNCTION = re.compile(r"(?i)(min|max|gcd|floor|ceil|abs) ?(?=[({])")
SHORT_SCRIPT = re.compile(r"\{(\w+)\}|(-?\d+|[^\W\d_])")
LAST_DIGIT = re.compile(r"\d\b")  # As in x1, which was typed for x_1.
# A sum up to i is only a part of the whole, and is not read.
BIG_SUM = re.compile(r"sum(?:_(?:\{[^{}]*\}|\w))?(?:\^(?:\{[^{}ij]*\}|[^\Wij]))?(?! of\b|\w) ?")
# "a" and "I" are words as well as names.
PLAIN_WORD = re.compile(
    r"[aAI] (?!(?:and|or|nor|is|are|in|mod|to|of|lines|rows|integers|numbers|consists?|consisting"
    r"|contains|containing|has|have|does|do|will|must|can|which|that|with|forms|such)\b)[a-z]{2}"
)
ORDINAL = re.compile(r"-?(?:th|st|nd|rd)\b|-[a-z]{3}")
BESIDE_SIGN = re.compile(r"(?:[<>]=? ?|\|)((?:\w+, ?)*\w+)|(\w+)(?: ?[<>!]=?|\|)")
COMMON_WORDS = frozenset(
    """an and any are as at be but by each for from has if in is it its no not of on or so than that
    am do he me my up we the then to where which with""".split()
)
MAX_DEPTH = 20
MAX_NAME_LETTERS = 12


class Parsed(NamedTuple):
    node: Node
    end: int


Group = list[tuple[int, Parsed]]  # Terms with commas between them, each with its start.


class Chain(NamedTuple):
    """Such as `1 <= a, b <= n`: groups of terms, with a sign between each two."""

    groups: list[list[Node]]
    signs: list[str]
    start: int
    end: int
    text: str

    @property
    def terms(self) -> list[Node]:
        return [term for group in self.groups for term in group]

    @property
    def is_about_indexes(self) -> bool:
        """True for `1 <= i < j <= n` and `1 <= j <= k_i`, but not for `p_i < i`."""
        letters = [IndexVariable(letter) for letter in INDEX_LETTERS]
        symbols = [symbol for term in self.terms for symbol in symbols_in(term)]
        if not any(symbol.node in letters for symbol in symbols):
            return False
        middle = self.terms[1:-1]
        is_index_bounded = bool(middle) and all(term in letters for term in middle)
        has_item = any(symbol.subscripts and not symbol.whole_name for symbol in symbols)
        return is_index_bounded or not has_item


def long_names(text: str) -> set[str]:
    """The words that stand right beside a comparison, and so are names."""
    words = (
        word for match in BESIDE_SIGN.findall(text) for word in re.split(r"\W+", "".join(match))
    )
    names = {word for word in words if word.isalpha() and 1 < len(word) <= MAX_NAME_LETTERS}
    return {name for name in names if name.lower() not in COMMON_WORDS}


def _number(text: str) -> Number:
    value = Decimal(text)
    return Number(value if "." in text and "e" not in text.lower() else int(value))


def _negated(node: Node) -> Node:
    return Number(-node.value) if isinstance(node, Number) else apply("-", node)


def _with_dots_summed(node: Node) -> Node:
    """`a_1+a_2+...+a_n` is the sum of a."""
    match node:
        case Apply("+", (Apply("+", (_, dots)), last)) if dots == DOTS:
            return apply("sum", last)
    return node


class Maths:
    """Each method reads what starts at a place in the text, or returns None."""

    def __init__(self, text: str, names: Collection[str] = ()) -> None:
        self.text = text
        self.names = names  # Those of more than one letter.
        self.depth = 0

    def _skip(self, at: int, *marks: str) -> int | None:
        """The place after one of the marks, which may have a space before it."""
        if self.text.startswith(" ", at):
            at += 1
        return next((at + len(mark) for mark in marks if self.text.startswith(mark, at)), None)

    def _after_space(self, at: int) -> int:
        return at + 1 if self.text.startswith(" ", at) else at

    def _enclosed(self, at: int, opening: str, closing: str) -> tuple[list[Node], int] | None:
        if not self.text.startswith(opening, at) or self.depth > MAX_DEPTH:
            return None
        self.depth += 1
        terms, end = self.terms(self._after_space(at + 1))
        self.depth -= 1
        after = self._skip(end, closing)
        return (terms, after) if terms and after else None

    def _script(self, at: int) -> tuple[list[Node], int] | None:
        """What follows a `_` or a `^`."""
        if found := self._enclosed(at, "{", "}") or self._enclosed(at, "(", ")"):
            return found
        if not (match := SHORT_SCRIPT.match(self.text, at)):
            return None
        script = match[1] or match[2]
        if script == "ij":
            return [IndexVariable("i"), IndexVariable("j")], match.end()
        node = _number(script) if script.lstrip("-").isdecimal() else IndexVariable(script)
        return [node], match.end()

    def symbol(self, at: int, *, is_known_name: bool = False) -> Parsed | None:
        """With `is_known_name`, an "a" here is no article."""
        word = WORD.match(self.text, at)
        if not word or len(word[0]) > MAX_NAME_LETTERS:
            return None
        if self.text.startswith("'_", word.end()):  # As in p'_i.
            script = self._script(word.end() + 2)
            return script and Parsed(
                apply("_", IndexVariable(word[0] + "'"), *script[0]), script[1]
            )
        if self.text.startswith("_", word.end()) and (script := self._script(word.end() + 1)):
            return Parsed(apply("_", IndexVariable(word[0]), *script[0]), script[1])
        if digit := LAST_DIGIT.match(self.text, word.end()):
            node = apply("_", IndexVariable(word[0]), _number(digit[0]))
            return Parsed(node, digit.end()) if len(word[0]) == 1 else None
        is_name = len(word[0].rstrip("'")) == 1 or word[0] in self.names
        is_article = not is_known_name and PLAIN_WORD.match(self.text, at)
        if not is_name or is_article or ORDINAL.match(self.text, word.end()):
            return None
        return Parsed(IndexVariable(word[0]), word.end())

    def _call(self, at: int) -> Parsed | None:
        if (match := BIG_SUM.match(self.text, at)) and (term := self._product(match.end())):
            return Parsed(apply("sum", term.node), term.end)
        if not (match := FUNCTION.match(self.text, at)):
            return None
        found = self._enclosed(match.end(), "(", ")") or self._enclosed(match.end(), "{", "}")
        if not found:
            return None
        terms, end = found
        match match[1].lower(), terms:
            case "ceil", [Apply("/", (top, bottom))]:
                raised = apply("+", top, apply("-", bottom, Number(1)))
                return Parsed(apply("/", raised, bottom), end)
            case (("floor" | "ceil"), [whole]):
                return Parsed(whole, end)
        return Parsed(apply(match[1].lower(), *terms), end)

    def _atom(self, at: int) -> Parsed | None:
        if (match := NUMBER.match(self.text, at)) and not ORDINAL.match(self.text, match.end()):
            return Parsed(_number(match[0]), match.end())
        if self.text.startswith("...", at):
            return Parsed(DOTS, at + 3)
        if found := self._enclosed(at, "(", ")") or self._enclosed(at, "{", "}"):
            terms, end = found
            return Parsed(terms[0] if len(terms) == 1 else apply("tuple", *terms), end)
        if found := self._enclosed(at, "|", "|"):
            return Parsed(apply("|", found[0][0]), found[1])
        if match := QUOTED_LETTERS.match(self.text, at):
            return Parsed(Quoted(match[1] or match[2] or match[3]), match.end())
        return self._call(at) or self.symbol(at)

    def _power(self, at: int) -> Parsed | None:
        if self.text.startswith("-", at):
            found = self._atom_or_power(self._after_space(at + 1))
            return found and Parsed(_negated(found.node), found.end)
        return self._atom_or_power(at + 1 if self.text.startswith("+", at) else at)

    def _atom_or_power(self, at: int) -> Parsed | None:
        base = self._atom(at)
        if base and self.text.startswith("^", base.end) and (script := self._script(base.end + 1)):
            return Parsed(apply("^", base.node, script[0][0]), script[1])
        return base

    def _operation(
        self, at: int, signs: dict[str, str], operand: Callable[[int], Parsed | None]
    ) -> Parsed | None:
        left = operand(at)
        while left:
            for sign, operator in signs.items():
                after = self._skip(left.end, sign) if sign else left.end
                right = after and operand(self._after_space(after) if sign else after)
                if right and (sign or self._is_factor(left, right)):
                    left = Parsed(apply(operator, left.node, right.node), right.end)
                    break
            else:
                break
        return left

    def _is_factor(self, left: Parsed, right: Parsed) -> bool:
        """As in 2n and n(n-1), where nothing stands between the two."""
        is_signed = self.text[left.end] in "+-"
        has_dots = DOTS in (left.node, right.node)
        return not is_signed and not has_dots and not isinstance(right.node, Quoted)

    def _product(self, at: int) -> Parsed | None:
        return self._operation(at, {"*": "*", "/": "/", "mod ": "%", "": "*"}, self._power)

    def expression(self, at: int) -> Parsed | None:
        found = self._operation(at, {"+": "+", "-": "-"}, self._product)
        return found and found._replace(node=_with_dots_summed(found.node))

    def _spans(self, at: int) -> Group:
        found: Group = []
        while term := self.expression(at):
            found.append((at, term))
            if not (comma := COMMA.match(self.text, term.end)):
                break
            at = comma.end()
        return found

    def terms(self, at: int) -> tuple[list[Node], int]:
        found = self._spans(at)
        return [term.node for _, term in found], found[-1][1].end if found else at

    def _has_and(self, group: Group) -> bool:
        return " and " in self.text[group[0][0] : group[-1][0]]

    def chain(self, at: int) -> Chain | None:
        spans = [self._spans(at)] if SIGN.search(self.text, at) else [[]]
        if not _are_names(spans[0]):  # As in "two integers n, m, 1 <= n".
            spans[0] = spans[0][-1:]
        signs: list[str] = []
        while spans[-1] and (sign := SIGN.match(self.text, spans[-1][-1][1].end)):
            group = self._spans(sign.end())
            own = "==" if sign[1] == "=" else sign[1]
            if not group or (signs and _starts_another(spans, signs[-1], own, group)):
                break
            if signs and _bases(spans[-2]) and self._has_and(spans[-1]):
                break  # As in `a >= x and b >= y`.
            signs.append(own)
            spans.append(group)
        if not signs:
            return None
        if len(spans) > 2 or _are_names(spans[0]) or not _are_names(spans[-1]):
            spans[-1] = spans[-1][:1]
        groups = [[term.node for _, term in group] for group in spans]
        start = spans[0][0][0]
        end = spans[-1][-1][1].end
        return Chain(groups, signs, start, end, self.text[start:end])


def _are_names(group: Group) -> bool:
    def is_name(node: Node) -> bool:
        if isinstance(node, Apply) and node.operator == "|":
            return is_name(node.operands[0])
        return node == DOTS or as_symbol(node) is not None

    return all(is_name(term.node) for _, term in group)


def _bases(group: Group) -> set[str]:
    return {symbol.base for _, term in group for symbol in symbols_in(term.node)}


def _starts_another(spans: list[Group], before: str, after: str, following: Group) -> bool:
    """In `1 <= n <= 9, 1 <= m`, the group `9, 1` ends one chain and starts the next."""
    group = spans[-1]
    if len(group) == 1:
        return False
    are_named = all(any(symbols_in(term.node)) or term.node == DOTS for _, term in group)
    if before[0] != after[0] or after in ("!=", "==") or not are_named:
        return True
    earlier = {term.node for each in spans[:-1] for _, term in each}
    if len(spans) > 2 and all(term.node in INDEXES for _, term in spans[-2]):
        return True  # As in `1 <= i <= n, |a_i| <= 9`.
    has_bounded_name = (len(spans) > 2 or _bases(spans[0])) and not _are_names(group)
    comes_back = len(spans) > 2 and _bases(following[:1]) & _bases(spans[-2])
    return bool(has_bounded_name or comes_back) or any(term.node in earlier for _, term in group)
