"""The groups of a legacy scoring package: every folder is one, with settings that it inherits."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from judge.core.errors import InputError
from judge.core.problem import Case
from judge.core.scoring import Group, Member, best_of
from judge.problems.formats.values import Table, words

COMBINE = ("sum", "avg", "min", "max")
VERDICT = {"worst_error": "worst", "no_errors": "worst", "first_error": "first"}
VERDICT |= {"always_accept": "accept"}
LEGACY_KEYS = ("on_reject", "grading", "grader_flags", "accept_score", "reject_score", "range")
SWITCHES = ("ignore_sample", "accept_if_any_accepted")


def _amount(value: Any, where: str) -> float:
    try:
        if not isinstance(value, bool) and not math.isnan(amount := float(value)):
            return amount
    except (TypeError, ValueError, OverflowError):
        pass
    raise InputError(f"{where} must be a number, not {value!r:.80}")


class LegacyGroups:
    def __init__(
        self,
        data: Path,
        folders: Mapping[str, Table | None],
        cases: Sequence[Case],
        grading: Table,
        *,
        is_open: bool,
    ) -> None:
        """`grading` is from problem.yaml. With `is_open`, the checker gives the points."""
        self.data = data
        self.folders = folders
        self.is_open = is_open
        if (objective := grading.get("objective", "max")) not in ("min", "max"):
            raise InputError(f"{data.parent}: `grading.objective` is min or max, not {objective}")
        self.lowest_wins = objective == "min"
        # These are older than testdata.yaml, and problemtools lets them overrule it.
        self.forced: Table = {
            k: grading[k] for k in ("accept_score", "reject_score", "range") if k in grading
        }
        if on_reject := {"first_error": "break", "grade": "continue"}.get(
            grading.get("on_reject", "")
        ):
            self.forced["on_reject"] = on_reject
        self.inside: dict[str, list[Case | str]] = defaultdict(list)
        for case in cases:
            self.inside[case.name.rpartition("/")[0]] += [] if case.is_saved_failure else [case]
        for name in filter(None, folders):
            self.inside[name.rpartition("/")[0]].append(name)

    def _range_end(self, value: Any, where: str) -> float | None:
        ends = [_amount(word, f"{where}: `range`") for word in words(value or "-inf inf")]
        if len(ends) != 2:
            raise InputError(f"{where}: `range` must be two numbers")
        return end if math.isfinite(end := ends[not self.lowest_wins]) else None

    def _with_flags(self, group: Group, settings: Table, where: str) -> Group:
        flags = words(settings.get("grader_flags"))
        grading = settings.get("grading", "default")
        if grading not in ("default", "custom"):
            raise InputError(f"{where}: `grading` is default or custom, not {grading}")
        if grading == "custom":
            return replace(group, grader_args=flags)
        if unknown := set(flags) - {*COMBINE, *VERDICT, *SWITCHES}:
            raise InputError(f"{where}: the default grader has no flag `{min(unknown)}`")
        if "ignore_sample" in flags and len(group.members) > 2:
            raise InputError(f"{where}: it inherits `ignore_sample`; give it its own grader_flags")
        combine: Any = ["sum", *(flag for flag in flags if flag in COMBINE)][-1]
        verdict: Any = ["worst", *(VERDICT[flag] for flag in flags if flag in VERDICT)][-1]
        only_last, accepts_any = (switch in flags for switch in SWITCHES)
        return replace(
            group, combine=combine, verdict=verdict, only_last=only_last, accepts_any=accepts_any
        )

    def group(self, name: str = "", above: Table | None = None) -> Group:
        own = (self.folders[name] or {}) | self.forced
        where = str(self.data / name)
        settings = (above or {}) | own
        if (on_reject := settings.get("on_reject", "break")) not in ("break", "continue"):
            raise InputError(f"{where}: `on_reject` is break or continue, not {on_reject}")
        worth, lost = (
            _amount(settings.get(key, usual), f"{where}: `{key}`")
            for key, usual in (("accept_score", 1), ("reject_score", 0))
        )
        # The order matters after a rejection, and is that of problemtools: by the answer's file.
        inside = sorted(
            self.inside[name], key=lambda x: x if isinstance(x, str) else x.name + ".ans"
        )
        members = [
            self.group(x, settings) if isinstance(x, str) else Member(x.same_as or x.name, worth)
            for x in inside
        ]
        members = [each for each in members if isinstance(each, Member) or each.members]
        group = Group(
            name or "data",
            tuple(members),
            is_subtask=name.startswith("secret/") and name.count("/") == 1,
            is_open=self.is_open and any(isinstance(each, Member) for each in members),
            stops=on_reject == "break",
            reject_score=lost,
        )
        group = self._with_flags(group, settings, where)
        end = self._range_end(own.get("range"), where)
        if (natural := best_of(group)) is None or (self.is_open and end is not None):
            group = replace(group, best=end)
        is_subtask = group.is_subtask
        if name == "sample":
            is_subtask = bool(natural) and "ignore_sample" not in words(
                (above or {}).get("grader_flags")
            )
        elif name == "secret":
            is_subtask = any(isinstance(each, Member) for each in members)
        return replace(group, is_subtask=is_subtask)
