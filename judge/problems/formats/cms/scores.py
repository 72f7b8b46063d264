"""CMS's score types, as groups."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal

from judge.core.errors import InputError
from judge.core.scoring import Group, Member
from judge.problems.formats.cms.outline import MAX_SUBTASKS, Outline
from judge.problems.formats.cms.settings import Settings
from judge.problems.formats.values import number

# A subtask's own name has no spaces.
TOP = "all cases"
UNSCORED = "in no subtask"
GROUP_TYPES = ("GroupMin", "GroupMul", "GroupThreshold")
TASK_MAKER_NAMES = {"sum": "Sum", "min": "GroupMin"}
SCORE_KEYS = ("score_type", "score_type_parameters", "n_input")
FIELDS = ("max_score", "testcases", "threshold")


def code(index: int) -> str:
    """What CMS calls a case."""
    return f"{index:03}"


def states_score_type(settings: Settings) -> bool:
    """Does task.yaml give the scores, in place of gen/GEN?"""
    return all(settings.get(key) is not None for key in SCORE_KEYS)


def _members(names: Sequence[str], worth: float) -> tuple[Member, ...]:
    return tuple(Member(name, worth) for name in names)


def _subtask(name: str, kind: str, cases: Sequence[str], points: float) -> Group:
    """Under Sum, as task-maker has it, the cases of a subtask share its points."""
    if kind == "Sum":
        return Group(name, _members(cases, points / len(cases)), is_subtask=True)
    combine: Literal["product", "min"] = "product" if kind == "GroupMul" else "min"
    return Group(name, _members(cases, points), combine, is_subtask=True)


def _of_subtasks(subtasks: Sequence[Group], names: Sequence[str]) -> Group:
    used = set[str]().union(*(subtask.cases() for subtask in subtasks))
    rest = _members([name for name in names if name not in used], 0)
    return Group(TOP, (*subtasks, *([Group(UNSCORED, rest)] if rest else [])))


def _selected(choice: Any, codes: Sequence[str], start: int) -> Sequence[str]:
    """The cases that a count, a regular expression or a list stands for."""
    if isinstance(choice, str):
        return list(filter(re.compile(choice).match, codes))
    if isinstance(choice, list):
        known = set(codes)
        for each in choice:
            if not isinstance(each, str) or each not in known:
                raise ValueError(f'no case is called {each!r:.80}; the first is "000", in quotes')
        return list(dict.fromkeys(choice))
    if type(choice) is not int or choice < 0:
        raise ValueError(f"{choice!r:.80} is not a count, a regular expression or a list of cases")
    if start + choice > len(codes):
        raise ValueError(f"the counts come to more than `n_input`, {len(codes)}")
    return codes[start : start + choice]


def _stated_subtasks(settings: Settings, kind: str, names: Sequence[str]) -> list[Group]:
    parameters = settings.get("score_type_parameters")
    where = "`score_type_parameters`"
    if not isinstance(parameters, list) or not 0 < len(parameters) <= MAX_SUBTASKS:
        raise settings.error(f"{where} must list 1 to {MAX_SUBTASKS} subtasks, the limit")
    named = {code(index): name for index, name in enumerate(names)}
    codes = sorted(named)
    fields = FIELDS if kind == "GroupThreshold" else FIELDS[:2]
    groups = []
    start = 0
    ways = set()
    for place, given in enumerate(parameters, 1):
        at = f"{settings.path}: {where}, subtask {place}"
        values = [given[f] for f in fields if f in given] if isinstance(given, dict) else given
        if not isinstance(values, list) or len(values) < len(fields):
            raise InputError(f"{at}: {kind} wants [{', '.join(fields)}]")
        ways.add(type(values[1]))
        try:
            chosen = _selected(values[1], codes, start)
        except (ValueError, re.error, OverflowError, RecursionError) as error:
            raise InputError(f"{at}: {error}") from None
        if len(ways) > 1:
            raise InputError(f"{at}: counts, regular expressions and lists cannot be mixed")
        if not chosen:
            raise InputError(f"{at}: {values[1]!r:.80} selects no case")
        start += len(chosen)
        points = number(values[0], f"{at}: its points", may_be_zero=True)
        threshold = number(values[2], f"{at}: its threshold") if fields == FIELDS else None
        subtask = _subtask(f"subtask{place}", kind, [named[each] for each in chosen], points)
        groups.append(replace(subtask, threshold=threshold))
    return groups


def _included(outline: Outline, start: int, places: dict[str, int]) -> set[int]:
    """A subtask, and those whose cases it takes too, directly or not. All count from 1."""
    found = {start}
    queue = [start]
    for place in queue:
        for name in set(outline.subtasks[place - 1].includes):
            if name == "*":
                return set(places.values())
            if name not in places:
                raise InputError(f"{outline.path}: STDEP names {name!r:.80}, which is no subtask")
            if places[name] not in found:
                found.add(places[name])
                queue.append(places[name])
    return found


def _outlined_subtasks(outline: Outline, kind: str, names: Sequence[str]) -> list[Group]:
    places: dict[str, int] = {}
    for place, subtask in enumerate(outline.subtasks, 1):
        if places.setdefault(name := subtask.name or f"subtask{place}", place) != place:
            raise InputError(f"{outline.path}: two subtasks are called {name!r:.80}")
    groups = []
    for (name, place), subtask in zip(places.items(), outline.subtasks, strict=True):
        included = _included(outline, place, places)
        pairs = zip(names, outline.cases, strict=True)
        if own := [case for case, origin in pairs if origin.subtask in included]:
            groups.append(_subtask(name, kind, own, subtask.points))
        elif subtask.points:
            raise InputError(f"{outline.path}: {name} has points, but no cases")
    return groups


def _stated_top(settings: Settings, kind: str, names: Sequence[str]) -> Group:
    if kind not in ("Sum", *GROUP_TYPES):
        known = ", ".join(GROUP_TYPES)
        raise settings.error(f"score type {kind!r:.80} is not supported; Sum, {known} are")
    if kind == "Sum" and not isinstance(settings.get("score_type_parameters"), list):
        return Group(TOP, _members(names, settings.amount("score_type_parameters", 0)))
    return _of_subtasks(_stated_subtasks(settings, kind, names), names)


def _usual_kind(settings: Settings, subtasks: int) -> str:
    """task-maker sums a lone subtask, and CMS does not."""
    is_summed = subtasks == 0 or (subtasks == 1 and settings.is_original)
    return "Sum" if is_summed else "GroupMin"


def top_group(settings: Settings, outline: Outline | None, names: Sequence[str]) -> Group:
    """`names` are those of the cases, by number."""
    usual = _usual_kind(settings, len(outline.subtasks) if outline else 0)
    stated = str(settings.get("score_type") or usual)
    kind = TASK_MAKER_NAMES.get(stated, stated)
    if states_score_type(settings):
        return _stated_top(settings, kind, names)
    if settings.get("score_type_parameters") is not None or kind not in TASK_MAKER_NAMES.values():
        missing = next(key for key in SCORE_KEYS if settings.get(key) is None)
        settings.notes.append(f"without `{missing}`, the stated scores are not used, as in CMS")
        kind = usual
    if kind != usual and not settings.is_original:
        settings.notes.append(
            f"`score_type: {stated}` is read as task-maker does; CMS uses {usual}"
        )
    if outline and outline.subtasks:
        return _of_subtasks(_outlined_subtasks(outline, kind, names), names)
    total = settings.amount("total_value", 100)
    if kind == "Sum":
        return Group(TOP, _members(names, total / len(names)))
    return Group(TOP, _members(names, total), "min")
