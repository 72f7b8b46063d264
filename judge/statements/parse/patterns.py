"""The notation in which the grammar is written, and the parser that runs it.

    word            a token with that text, or with that stem: `line` also matches "lines"
    NAME            a rule of the grammar, or a kind of token; `~NAME` drops its value
    a/b  (a b | c)  alternatives of one item; of sequences
    [a b]  a*  a+   optional; repeated
    &a  !a          must come next; must not come next
    '('             a mark that the notation uses itself

The parser finds every end at which a rule can match, and keeps the cheapest reading for each.
A word that is only passed over has a cost, so a reading that understands more words wins.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, TypeVar

from judge.statements.parse.tokens import KINDS, PASSED_OVER, Token

Reading = tuple[float, tuple[Any, ...]]  # Its cost, and the values of its parts.
Readings = dict[int, Reading]  # By the index of the token after them.
Action = TypeVar("Action", bound=Callable[..., Any])
PIECE = re.compile(r"'\S'(?!\w)|[()\[\]|/*+&!~]|[^\s()\[\]|/*+&!~]+")
NOTHING: Reading = (0, ())


def _keep_cheaper(readings: Readings, end: int, reading: Reading) -> None:
    if end not in readings or reading[0] < readings[end][0]:
        readings[end] = reading


class Pattern:
    def readings(self, parser: "Parser", at: int) -> Readings:
        raise NotImplementedError

    @cached_property
    def first_keys(self) -> frozenset[str]:
        """The keys of the tokens that it can start with."""
        return frozenset()

    @cached_property
    def may_be_empty(self) -> bool:
        return False

    def after(self, earlier: Readings, parser: "Parser") -> Readings:
        """Extend each of the earlier readings by this pattern."""
        found: Readings = {}
        for at, (cost, values) in earlier.items():
            if not self.may_be_empty and self.first_keys.isdisjoint(parser.tokens[at].keys):
                continue
            for end, (own_cost, own) in self.readings(parser, at).items():
                _keep_cheaper(found, end, (cost + own_cost, values + own))
        return found


@dataclass(eq=False)
class _Token(Pattern):
    key: str

    @cached_property
    def first_keys(self) -> frozenset[str]:
        return frozenset([self.key])

    def readings(self, parser: "Parser", at: int) -> Readings:
        token = parser.tokens[at]
        if self.key not in token.keys:
            return {}
        if self.key in PASSED_OVER:
            return {at + 1: (1, (token,))}
        if self.key == "END":
            return {at: NOTHING}
        return {at + 1: (0, (token.value,)) if self.key in KINDS else NOTHING}


@dataclass(eq=False)
class _Sequence(Pattern):
    parts: list[Pattern]

    @cached_property
    def first_keys(self) -> frozenset[str]:
        keys: frozenset[str] = frozenset()
        for part in self.parts:
            keys |= part.first_keys
            if not part.may_be_empty:
                break
        return keys

    @cached_property
    def may_be_empty(self) -> bool:
        return all(part.may_be_empty for part in self.parts)

    def readings(self, parser: "Parser", at: int) -> Readings:
        found = {at: NOTHING}
        for part in self.parts:
            found = part.after(found, parser)
            if not found:
                break
        return found


@dataclass(eq=False)
class _Choice(Pattern):
    """Of readings that cost the same, that of the earlier option is kept."""

    options: list[Pattern]

    def __post_init__(self) -> None:
        self._by_token: dict[frozenset[str], list[Pattern]] = {}

    @cached_property
    def first_keys(self) -> frozenset[str]:
        return frozenset().union(*(option.first_keys for option in self.options))

    @cached_property
    def may_be_empty(self) -> bool:
        return any(option.may_be_empty for option in self.options)

    def _options_at(self, token: Token) -> list[Pattern]:
        keys = token.keys & self.first_keys
        if keys not in self._by_token:
            fitting = (each for each in self.options if each.may_be_empty or keys & each.first_keys)
            self._by_token[keys] = list(fitting)
        return self._by_token[keys]

    def readings(self, parser: "Parser", at: int) -> Readings:
        options = self._options_at(parser.tokens[at])
        if len(options) == 1:
            return options[0].readings(parser, at)
        found: Readings = {}
        for option in options:
            for end, reading in option.readings(parser, at).items():
                _keep_cheaper(found, end, reading)
        return found


@dataclass(eq=False)
class _Wrapper(Pattern):
    inner: Pattern

    @cached_property
    def first_keys(self) -> frozenset[str]:
        return self.inner.first_keys

    @cached_property
    def may_be_empty(self) -> bool:
        return self.inner.may_be_empty


class _Repeated(_Wrapper):
    def readings(self, parser: "Parser", at: int) -> Readings:
        found = dict(self.inner.readings(parser, at))
        waiting = set(found) - {at}
        while waiting:
            start = min(waiting)
            waiting.remove(start)
            for end, reading in self.inner.after({start: found[start]}, parser).items():
                if end > start:
                    _keep_cheaper(found, end, reading)
                    waiting.add(end)
        return found


class _WithoutValues(_Wrapper):
    def readings(self, parser: "Parser", at: int) -> Readings:
        return {end: (cost, ()) for end, (cost, _) in self.inner.readings(parser, at).items()}


@dataclass(eq=False)
class _WithAction(_Wrapper):
    action: Callable[..., Any]
    cost: float

    def readings(self, parser: "Parser", at: int) -> Readings:
        found: Readings = {}
        for end, (cost, values) in self.inner.readings(parser, at).items():
            if (value := self.action(*values)) is not None:
                found[end] = cost + self.cost, (value,)
        return found


@dataclass(eq=False)
class _Lookahead(Pattern):
    inner: Pattern
    is_wanted: bool

    @cached_property
    def first_keys(self) -> frozenset[str]:
        return self.inner.first_keys if self.is_wanted else frozenset()

    @cached_property
    def may_be_empty(self) -> bool:
        """It takes no token, but what must come next tells where it can match."""
        return not self.is_wanted or self.inner.may_be_empty

    def readings(self, parser: "Parser", at: int) -> Readings:
        return {at: NOTHING} if bool(self.inner.readings(parser, at)) == self.is_wanted else {}


class _Rule(_Wrapper):
    """Its readings are kept, since many other rules ask for them."""

    def readings(self, parser: "Parser", at: int) -> Readings:
        if (self, at) not in parser.known:
            parser.known[self, at] = self.inner.readings(parser, at)
        return parser.known[self, at]


def _optional(inner: Pattern) -> Pattern:
    return _Choice([inner, _Sequence([])])


class _Notation:
    """Reads the text of one pattern."""

    def __init__(self, text: str, grammar: "Grammar") -> None:
        self.waiting = PIECE.findall(text)[::-1]
        self.grammar = grammar

    def _takes(self, piece: str) -> bool:
        if self.waiting[-1:] != [piece]:
            return False
        self.waiting.pop()
        return True

    def _atom(self) -> Pattern:
        piece = self.waiting.pop()
        if piece in ("(", "["):
            inner = self.choice()
            self.waiting.pop()
            return inner if piece == "(" else _optional(inner)
        if piece == "~":
            return _WithoutValues(self._atom())
        if piece in ("&", "!"):
            return _Lookahead(self._options(), is_wanted=piece == "&")
        if piece.isupper() and piece not in KINDS:
            return self.grammar.rule_named(piece)
        return _Token(piece[1] if len(piece) == 3 and piece[0] == piece[2] == "'" else piece)

    def _options(self) -> Pattern:
        options = [self._atom()]
        while self._takes("/"):
            options.append(self._atom())
        return _Choice(options) if options[1:] else options[0]

    def _item(self) -> Pattern:
        item = self._options()
        if self._takes("*"):
            return _optional(_Repeated(item))
        return _Repeated(item) if self._takes("+") else item

    def _sequence(self) -> Pattern:
        parts = []
        while self.waiting and self.waiting[-1] not in ("|", ")", "]"):
            parts.append(self._item())
        return parts[0] if len(parts) == 1 else _Sequence(parts)

    def choice(self) -> Pattern:
        options = [self._sequence()]
        while self._takes("|"):
            options.append(self._sequence())
        return _Choice(options) if options[1:] else options[0]


def _constant(value: Any, *_: Any) -> Any:
    return value


class Grammar:
    """A name may be defined several times. Each definition adds to what it matches."""

    def __init__(self) -> None:
        self._options: dict[str, list[Pattern]] = defaultdict(list)
        self._rules: dict[str, _Rule] = {}

    def rule_named(self, name: str) -> Pattern:
        if name not in self._rules:
            self._rules[name] = _Rule(_Choice(self._options[name]))
        return self._rules[name]

    @property
    def undefined_names(self) -> list[str]:
        return [name for name, options in self._options.items() if not options]

    def _pattern(self, texts: Iterable[str]) -> Pattern:
        return _Notation(" | ".join(texts), self).choice()

    def define(self, name: str, *patterns: str) -> None:
        """The rule's values are those of its parts, so a list of words has none."""
        self._options[name].append(self._pattern(patterns))

    def words(self, name: str, words: str) -> None:
        self.define(name, *words.split())

    def rule(self, name: str, *patterns: str, cost: float = 0) -> Callable[[Action], Action]:
        """The function makes the rule's value from those of its parts, or refuses with None."""

        def register(action: Action) -> Action:
            self._options[name].append(_WithAction(self._pattern(patterns), action, cost))
            return action

        return register

    def table(self, name: str, values: Mapping[str, Any]) -> None:
        """Each pattern stands for one value."""
        for pattern, value in values.items():
            self.rule(name, pattern)(partial(_constant, value))


class Parser:
    """Parses the tokens of one sentence, the last of which is its END."""

    def __init__(self, grammar: Grammar, tokens: Sequence[Token]) -> None:
        self.grammar = grammar
        self.tokens = tokens
        self.known: dict[tuple[Pattern, int], Readings] = {}

    def end(self, name: str, at: int) -> int:
        """Return the furthest end at which the rule matches from `at`, or 0 if it does not."""
        rule = self.grammar.rule_named(name)
        may_start = rule.may_be_empty or not rule.first_keys.isdisjoint(self.tokens[at].keys)
        return max(rule.readings(self, at), default=0) if may_start else 0

    def finds(self, name: str) -> list[int]:
        """List the tokens from which the rule matches."""
        return [at for at in range(len(self.tokens)) if self.end(name, at)]

    def values(self, name: str, at: int) -> dict[int, Any]:
        """Map each end at which the rule matches from `at` to its value."""
        readings = self.grammar.rule_named(name).readings(self, at)
        return {end: values[0] for end, (_, values) in readings.items()}
