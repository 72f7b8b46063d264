"""Giving a shape the bounds and conditions that its statement gives."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from judge.shapes.formula.expressions import (
    Apply,
    Each,
    IndexVariable,
    Name,
    Node,
    Number,
    Quoted,
    apply,
    calls,
    fields_in,
    plus,
    split_offset,
    walk,
)
from judge.shapes.formula.formulas import Origin, constant
from judge.shapes.model import Field, Letters, Range, Shape, Words, first_field
from judge.shapes.rules import condition
from judge.shapes.rules.history import has_plain_queries
from judge.shapes.rules.rule import Rule
from judge.statements.bind.bounds import Bounds
from judge.statements.bind.findings import Findings, Stage
from judge.statements.bind.placing import RulePlacer
from judge.statements.bind.scopes import Bound
from judge.statements.counts import Unbound
from judge.statements.facts.model import Claim, Context, Fact
from judge.statements.parse.symbols import Symbol, as_symbol, symbols_in


def _is_trivial(tree: Node) -> bool:
    """As `n == n` is, which a length that the layout has already can come to."""
    return isinstance(tree, Apply) and tree.operator == "==" and len(set(tree.operands)) == 1


class _Claims(RulePlacer):
    def __init__(self, stage: Stage, findings: Findings) -> None:
        super().__init__(stage.shape)
        self.stage = stage
        self.findings = findings
        self.bounds = Bounds(stage.shape, self._is_kept)
        self.borrowed: list[tuple[Bound, Claim]] = []
        self.totals: list[Node] = []  # The conditions on the whole input.

    def _is_kept(self, tree: Node) -> bool:
        try:
            bound = self.stage.binder.bound(tree)
            return self.stage.holds(condition(bound.tree, Origin.STATEMENT), bound.scope)
        except ValueError:
            return False

    def _last_index(self, field: Field, item: Symbol) -> Node | None:
        """The highest that the item's first subscript can be."""
        is_in_list = field.count and len(item.subscripts) <= 1
        length = field.count if is_in_list else self.shape.repeat_of[field].count
        if not length or not length.exact:
            return None
        return plus(length.exact.tree, self.stage.binder.first_index.get(field, 1) - 1)

    def _implied_by_index(self, sign: str, item: Symbol, limit: Node) -> Iterator[Node]:
        binder = self.stage.binder
        for field in binder.fields_called(item.base):
            last = self._last_index(field, item)
            match limit:
                case Apply("-", (IndexVariable(name), IndexVariable("i"))):
                    for whole in binder.fields_called(name):
                        highest = plus(Name(whole), -binder.first_index.get(field, 1))
                        yield apply(sign, Name(field), highest)
                case IndexVariable("i") if last and sign == "<=":
                    yield apply("<=", Name(field), last)
                case IndexVariable("i") | Apply("-", (IndexVariable("i"), Number(1))) if last:
                    yield apply("<=", Name(field), plus(last, -1))

    def _by_row_number(self, tree: Node) -> Iterator[Node]:
        """`p_i < i` also says that no item is above the last i."""
        match tree:
            case Apply("<" | "<=" as sign, (left, limit)) if item := as_symbol(left):
                yield from self._implied_by_index(sign, item, limit)
        match tree:
            case Apply("<" | "<=" as sign, (left, right)) if item := as_symbol(right):
                index, offset = split_offset(left)
                fields = self.stage.binder.fields_called(item.base)
                for field in fields if index == IndexVariable("i") else []:
                    first = self.stage.binder.first_index.get(field, 1)
                    yield apply(sign, Number(first + offset), Name(field))

    def _rule(self, bound: Bound, claim: Claim) -> Rule:
        """May raise ValueError."""
        binder = self.stage.binder
        branches = [binder.branches[word] for word in claim.context.kinds]
        own = (binder.branch_of[each] for each in fields_in(bound.tree) if each in binder.branch_of)
        branch = next(own, branches[0] if len(branches) == 1 else None)
        if calls(bound.tree, "before") and not has_plain_queries(bound.scope):
            raise ValueError("the queries are too intricate to follow")
        kind_of_query = first_field(branch) if branch else None
        return condition(bound.tree, Origin.STATEMENT, kind_of_query=kind_of_query)

    def _keep(self, bound: Bound, claim: Claim) -> bool:
        try:
            rule = self._rule(bound, claim)
        except ValueError:
            return False
        if not self.stage.holds(rule, bound.scope):
            if not claim.is_loose:
                self.findings.broken.append(claim)
            return False
        if claim.is_loose and (not bound.plain or self.bounds.has_end(bound.plain)):
            return bool(bound.plain)
        is_in_ranges = bound.plain and self.bounds.add_all(bound.plain)
        if not is_in_ranges and not _is_trivial(bound.tree) and not claim.is_loose:
            if not self.can_write(rule, bound.scope):
                return False
            self.place(rule, bound.scope)
            if bound.scope is self.shape.top:
                self.totals.append(bound.tree)
        return True

    def _own(self, readings: list[Bound], claim: Claim) -> list[Bound]:
        """Where a name has several fields, a bound is for the one that it stands beside."""

        def nearness(bound: Bound) -> tuple[int, int]:
            sentences = list(map(self.stage.binder.sentence_of.get, fields_in(bound.tree)))
            lines = [each.line for each in sentences if each]
            return sentences.count(claim.sentence), lines.count(claim.sentence.line)

        nearest = max(map(nearness, readings), default=None)
        return [bound for bound in readings if nearness(bound) == nearest]

    def fill_gaps(self) -> None:
        """With the bounds on other fields of the same name, and with what a sum implies."""
        for bound, claim in self.borrowed:
            self._keep(bound, replace(claim, context=claim.context.loosened()))
        for total in self.totals:
            self._bound_rows(total)
            self._bound_items(total)

    def _bound_items(self, condition: Node) -> None:
        """If no item is negative, none is above a limit on their sum."""
        match condition:
            case Apply("<=" | "<" as sign, (Apply("sum", (Each(Name() as item),)), limit)):
                least = self.bounds.constant(item, is_high=False)
                end = apply(sign, item, limit)
                if least is not None and least >= 0 and not self.bounds.has_end(end):
                    self.bounds.add(end)

    def _bound_rows(self, condition: Node) -> None:
        """If the sum of n is at most 500 and no n is below 1, there are at most 500 tests."""
        match condition:
            case Apply("<=" | "<", (Apply("sum", (term,)), limit)) if not fields_in(limit):
                for field in fields_in(term):
                    rows = self.shape.repeats_around(field)[1:2]
                    count = rows[0].count.low.tree if rows else None
                    least = self.bounds.constant(Name(field), is_high=False)
                    if isinstance(count, Name) and (least or not field.is_number):
                        for end in apply("<=", count, limit), apply(">=", count, Number(1)):
                            if not self.bounds.has_end(end):
                                self.bounds.add(end)

    def _is_about_kinds_of_query(self, claim: Claim) -> bool:
        """As `1 <= t <= 3` is, if t is no field since each of its values starts a branch."""
        binder = self.stage.binder
        names = {symbol.base for symbol in symbols_in(claim.tree)}
        values = (each for each in walk(claim.tree) if isinstance(each, Number | Quoted))
        words = {str(each.value) for each in values}
        is_no_field = len(names) == 1 and not binder.fields_called(names.pop())
        return is_no_field and bool(words) and words <= set(binder.branches)

    def _is_length_of_choices(self, tree: Node) -> bool:
        """True for `len(c) == 1`, if c is one of some words that all have that length."""
        match tree:
            case Apply("==", (Apply("len", (IndexVariable(name),)), Number(length))):
                kinds = [field.kind for field in self.stage.fields_called([name])]
                choices = [kind.choices if isinstance(kind, Words) else ("",) for kind in kinds]
                return {len(word) for words in choices for word in words} == {length}
        return False

    def _apply(self, claim: Claim) -> bool:
        if _is_trivial(claim.tree) or self._is_length_of_choices(claim.tree):
            return True
        try:
            readings = self.stage.binder.readings(claim)
        except Unbound:
            return self._is_about_kinds_of_query(claim)
        own = self._own(readings, claim)
        self.borrowed += [(bound, claim) for bound in readings if bound not in own]
        kept = [self._keep(bound, claim) for bound in own]
        if not any(kept) or not (claim.is_loose or all(kept)):
            return False
        for implied in self._by_row_number(claim.tree):
            self.bounds.add(implied)
        return True

    def add(self, claim: Claim) -> None:
        if self._apply(claim):
            self.findings.applied.add(claim)

    def field(self, old: Field) -> Field:
        kind = old.kind
        own_length = apply("len", Name(old))
        if isinstance(kind, Range):
            kind = self.bounds.range_for(Name(old), kind)
        elif isinstance(kind, Letters):
            length = kind.length
            is_square = length.fields and length.fields == self.shape.repeat_of[old].count.fields
            if is_square and self.bounds.has_end(apply("<=", own_length, Number(0))):
                length = Range(constant(1, Origin.GUESS), length.high)  # It was so by chance.
            length = self.bounds.range_for(own_length, length)
            if length.high.source is Origin.STATEMENT and length.low.source is not Origin.STATEMENT:
                length = replace(length, low=constant(1, Origin.STATEMENT))  # No word is empty.
            kind = replace(kind, length=length)
        count = old.count
        if count and not count.exact and old.is_number:
            count = self.bounds.range_for(own_length, count)
        return replace(old, kind=kind, count=count)


def _lengths_of_strings(stage: Stage) -> Iterator[Claim]:
    """Such as the N of `S_1 S_2 ... S_N`, if S has turned out to be a string."""
    for variable in stage.declared.variables:
        is_string = any(not each.is_number for each in stage.fields_called([variable.name]))
        length = variable.count or (Number(1) if variable.is_letter else None)
        if length and variable.sentence and is_string:
            tree = apply("==", apply("len", IndexVariable(variable.name)), length)
            yield Claim(Context(variable.sentence, is_loose=True), tree)


def with_claims(stage: Stage, facts: Sequence[Fact], findings: Findings) -> Shape:
    claims = [fact for fact in facts if isinstance(fact, Claim)]
    claims += _lengths_of_strings(stage)
    builder = _Claims(stage, findings)
    for claim in sorted(claims, key=lambda claim: claim.is_loose):
        builder.add(claim)
    builder.fill_gaps()
    return builder.rebuild(stage.shape)
