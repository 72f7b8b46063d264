"""What a statement says of a layout, as steps and costs for the search of `shapes.infer`."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import takewhile

from judge.shapes.infer.drafts import Draft, Head, Hints, Step
from judge.statements.layout import costs
from judge.statements.layout.expected import Expected
from judge.statements.layout.lines import line_steps
from judge.statements.layout.repeats import guessed_repeat, stated_repeat
from judge.statements.variables import Declarations


@dataclass(frozen=True)
class StatementHints(Expected):
    max_steps = 1500  # Hints that are right lead to a layout in far fewer.
    unexplained_cost = costs.UNNAMED_LINE

    @property
    def cost_of_ending(self) -> float:
        return sum(map(costs.of_skipping, self.waiting))

    def steps(self, draft: Draft) -> Iterator[Step]:
        if self.waiting:
            skipped = partial(replace, draft, hints=self.leaving(self.waiting[1:]))
            yield Step(costs.of_skipping(self.first), skipped)
        yield from line_steps(draft, self)
        yield from stated_repeat(draft, self)

    def rounds(self, draft: Draft, head: Head) -> Iterator[Step]:
        return guessed_repeat(draft, self, head)

    def key(self, draft: Draft) -> object:
        places = tuple(place.at for place in draft.places)
        names = tuple(field.name for field in draft.all_numbers)
        inside = draft.opened and (id(draft.opened), draft.body)
        return places, self.waiting, names, inside

    def after(self, inner: Hints) -> Hints:
        assert isinstance(inner, Expected)
        return self.leaving(inner.waiting)


def hints_from(declared: Declarations) -> Iterator[Hints]:
    """Yield hints for all the variables, and then for only those that come before any rows."""
    yield StatementHints(tuple(declared.variables), declared.formats)
    leading = takewhile(lambda each: each.is_sure and not each.rows, declared.variables)
    yield StatementHints(tuple(leading), declared.formats)
