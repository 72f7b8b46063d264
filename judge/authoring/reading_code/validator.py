"""The start of a validator. It checks what the shape says, and has a line for each other rule."""

from collections.abc import Iterable, Iterator, Sequence

from judge.authoring.reading_code.filling import (
    comment,
    filled,
    for_each_test,
    parts_of,
    with_helpers,
)
from judge.authoring.reading_code.python import UNWRITTEN, CheckingWriter
from judge.authoring.reading_code.python_formulas import NotWritten
from judge.shapes.formula.expressions import Apply, Each, Name, conjuncts
from judge.shapes.formula.formulas import Origin
from judge.shapes.model import Shape
from judge.shapes.rules.conditions import Condition
from judge.shapes.rules.rule import Rule


def _total(writer: CheckingWriter, rule: Rule) -> Iterator[str]:
    """Yield the lines that add one test to a sum over all of them. Raises NotWritten."""
    limits = rule.sum_limits if isinstance(rule, Condition) else []
    if not isinstance(rule, Condition) or len(limits) != len(list(conjuncts(rule.tree))):
        raise NotWritten
    for term, lists, limit in limits:
        if limit.fields:
            raise NotWritten
        inner = tuple(field for field in lists if writer.depth_of(field))
        is_length = term.tree == Apply("len", (Name(lists[0]),)) and lists[0].is_number
        own = Apply("sum", (Each(term.tree, inner),)) if inner and not is_length else term.tree
        amounts = f"{writer.code_of(own)}, {writer.code_of(limit.tree)}"
        yield f"given.add_up({f'the sum of {term.text}'!r}, {amounts})"


def _totals(writer: CheckingWriter, rules: Iterable[Rule]) -> Iterator[str]:
    for rule in rules:
        if rule.source is not Origin.GUESS:
            try:
                yield from list(_total(writer, rule))
            except NotWritten:
                yield from [*comment(f"Require over all tests that {rule.text}"), UNWRITTEN]


def validator_for(shape: Shape, unread: Sequence[str], problem_id: str) -> str:
    parts = parts_of(shape, shape.tests)
    writer = CheckingWriter("given", minds_lines=True)
    main = [*writer.write(parts.head), *for_each_test(writer, parts, "validate(given)")]
    read = [*writer.write(parts.test), *_totals(writer, parts.rules)]
    for sentence in unread:
        read += ["", *comment(sentence), UNWRITTEN]
    return with_helpers(filled("validator", problem_id, read=read, main=main))
