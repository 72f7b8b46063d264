"""A problem's groups as a plain list of subtasks, which is all that both formats can hold."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from judge.core.errors import InputError
from judge.core.notes import note
from judge.core.problem import Case, Problem
from judge.core.scoring import Group, Member, best_of


@dataclass(frozen=True, kw_only=True)
class Subtask:
    name: str
    cases: tuple[Case, ...]
    worth: float  # Of one case.
    is_sum: bool = False  # Or else its worst case counts.
    is_partial: bool = False  # An output that is partly right earns its share.
    requires: tuple["Subtask", ...] = ()  # Directly or not.
    validator_args: tuple[str, ...] = ()

    @property
    def points(self) -> float:
        return round(self.worth * len(self.cases) if self.is_sum else self.worth, 9)

    @property
    def is_pass_fail(self) -> bool:
        return not self.is_partial and not (self.is_sum and self.cases[1:] and self.worth)


def _unsupported(group: Group) -> str | None:
    has_several = len(group.counted) > 1
    reasons = {
        "a custom grader": group.grader_args is not None,
        "scores that only the checker bounds": group.is_open,
        "a threshold": group.threshold is not None,
        "a `reject_score`": group.reject_score,
        "the best of its cases as its score": group.combine == "max" and has_several,
        "samples that earn nothing, yet stop the run": group.only_last
        and group.stops
        and group.members[1:],
        "a sum that stops at the first rejection": group.stops
        and group.combine in ("sum", "avg")
        and has_several
        and best_of(group),
    }
    return next((reason for reason, applies in reasons.items() if applies), None)


class _Flattener:
    def __init__(self, problem: Problem, top: Group, *, has_credit: bool) -> None:
        self.id = problem.id
        self.has_credit = has_credit
        self.cases = {case.name: case for case in problem.cases}
        self.copies = {(c.name.rpartition("/")[0], c.same_as): c for c in problem.cases}
        self.named = {group.name: group for group in top.groups()}
        self.done: dict[str, list[Subtask]] = {}
        self.above = {
            each.name: group
            for group in top.groups()
            for each in group.members
            if isinstance(each, Group)
        }

    def _refusal(self, group: Group, what: str) -> InputError:
        name = f"the group {group.name}" if group.name else "its score"
        return InputError(f"{self.id}: {name} has {what}, which export cannot write")

    def _required(self, group: Group) -> tuple[Subtask, ...]:
        direct = [each for name in group.requires for each in self.subtasks(self.named[name])]
        direct += self._required(self.above[group.name]) if group.name in self.above else ()
        return tuple({s.name: s for each in direct for s in (*each.requires, each)}.values())

    def _subtask(self, group: Group, members: Sequence[Member], worth: float) -> Subtask:
        cases = [self.copies.get((group.name, m.case)) or self.cases[m.case] for m in members]
        credits = [(c.credit, m) for c, m in zip(cases, members, strict=True) if c.credit]
        is_partial = bool(worth and self.has_credit and group.combine != "all") and any(
            credit.partial in ("allowed", "required") for credit, _ in credits
        )
        if is_partial and group.combine == "product" and members[1:]:
            raise self._refusal(group, "a product of its cases' credits")
        if is_partial and any(
            (credit.unit == "points" and credit.worth != member.worth)
            or member.worth != members[0].worth
            for credit, member in credits
        ):
            raise self._refusal(group, "points from the checker that are not a share of its own")
        return Subtask(
            name=group.name,
            cases=tuple(cases),
            worth=worth,
            is_sum=group.combine in ("sum", "avg"),
            is_partial=is_partial,
            requires=self._required(group),
            validator_args=group.validator_args,
        )

    def _of_cases(self, group: Group, members: Sequence[Member]) -> list[Subtask]:
        if group.combine not in ("sum", "avg"):
            worth = best_of(replace(group, members=tuple(members), best=None)) or 0
            return [self._subtask(group, members, worth)]
        scale = len(members) if group.combine == "avg" else 1
        by_worth = groupby(sorted(members, key=lambda m: m.worth), lambda m: m.worth)
        parts = [self._subtask(group, list(same), worth / scale) for worth, same in by_worth]
        if not parts[1:]:
            return parts
        note(
            f"{group.name or 'the sum'} becomes {len(parts)} groups, since its cases' points differ"
        )
        return [replace(each, name=f"{group.name}-{n}") for n, each in enumerate(parts, 1)]

    def _flattened(self, group: Group) -> Iterator[Subtask]:
        if what := _unsupported(group):
            raise self._refusal(group, what)
        counted = group.counted
        inner = [each for each in counted if isinstance(each, Group)]
        if inner and counted[1:] and group.combine != "sum":
            raise self._refusal(group, f"groups inside it that combine by {group.combine}")
        if inner and group.combine == "all":
            raise self._refusal(group, "a group inside it that must be wholly right")
        # A saved failure that is no longer legal has been left out.
        if own := [m for m in counted if isinstance(m, Member) and m.case in self.cases]:
            yield from self._of_cases(group, own)
        for each in inner:
            yield from self.subtasks(each)

    def subtasks(self, group: Group) -> list[Subtask]:
        if group.name not in self.done:
            self.done[group.name] = list(self._flattened(group))
        return self.done[group.name]


def is_the_samples(subtask: Subtask, problem: Problem) -> bool:
    """True for a subtask of only the samples, which needs no group beside data/sample."""
    samples = {case.name for case in problem.cases if case.is_sample}
    return not subtask.points and {case.name for case in subtask.cases} == samples


def subtasks_of(problem: Problem, *, has_credit: bool) -> list[Subtask]:
    """List the subtasks, each after those it requires, and then one for the other secret cases.

    `has_credit`: the checker may give a part of a case's points.
    """
    if not (rules := problem.scoring):
        return []
    if rules.lowest_wins:
        raise InputError(f"{problem.id}: the lowest score wins, which export cannot write")
    counted = _Flattener(problem, rules.top, has_credit=has_credit).subtasks(rules.top)
    ordered = {each.name: each for last in counted for each in (*last.requires, last)}
    found = [each for each in ordered.values() if not is_the_samples(each, problem)]
    taken = {case.same_as or case.name for each in found for case in each.cases}
    if rest := [c for c in problem.cases if not (c.is_sample or c.same_as or c.name in taken)]:
        note(f"the cases in no subtask, such as {rest[0].name}, go in a group worth nothing")
        found.append(Subtask(name="unscored", cases=tuple(rest), worth=0))
    return found
