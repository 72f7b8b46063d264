"""The groups of a 2025-09 scoring package: `secret`, and the folders in it that have settings."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from judge.core.errors import InputError
from judge.core.problem import Case, Credit
from judge.core.scoring import Group, Member, best_of
from judge.problems.formats.copies import with_copies_marked
from judge.problems.formats.values import Table, words

WAYS = ("pass-fail", "sum", "min")
SCORING_KEYS = ("max_score", "score_aggregation", "require_pass")


class _Settings(NamedTuple):
    most: float | None
    way: str
    requires: tuple[str, ...]

    def credit(self, count: int) -> Credit:
        if self.way == "pass-fail":
            return Credit(partial="refused")
        if self.most is None:
            return Credit(partial="required")
        return Credit(self.most / count if self.way == "sum" else self.most)


def _settings(table: Table, name: str, where: Path) -> _Settings:
    is_top = name == "secret"
    most = table.get("max_score", 100 if is_top else "unbounded")
    way = table.get("score_aggregation", "sum" if is_top else "pass-fail")
    if most != "unbounded" and (type(most) not in (int, float) or not 0 <= most < 10**15):
        raise InputError(f"{where}: `max_score` is a number from 0, or unbounded; not {most}")
    if way not in WAYS:
        raise InputError(f"{where}: `score_aggregation` is one of {', '.join(WAYS)}; not {way}")
    if most == "unbounded" and way == "pass-fail":
        raise InputError(f"{where}: a pass-fail group needs a `max_score`")
    return _Settings(None if most == "unbounded" else most, way, words(table.get("require_pass")))


def _groups(data: Path, folders: Mapping[str, Table | None]) -> dict[str, _Settings]:
    names = [n for n, own in folders.items() if n.startswith("secret/") and own is not None]
    for name, table in folders.items():
        is_group = name == "secret" or (name in names and name.count("/") == 1)
        if key := next(
            (key for key in SCORING_KEYS if key in (table or {}) and not is_group), None
        ):
            raise InputError(f"{data / name}: only secret and the folders in it may have `{key}`")
    names = ["secret", *(name for name in names if name.count("/") == 1)]
    found = {name: _settings(folders.get(name) or {}, name, data / name) for name in names}
    for name, own in found.items():
        if own.most is None and found["secret"].most is not None:
            raise InputError(f"{data / name}: it needs a `max_score`, since secret has one")
        for other in set(own.requires) - {"sample"}:
            if other not in found or not "secret" < other < name or found[other].way != "pass-fail":
                why = f"`{other}` is not sample or an earlier pass-fail group, such as secret/g1"
                raise InputError(f"{data / name}: `require_pass`: {why}")
    return found


def scored(
    data: Path, folders: Mapping[str, Table | None], cases: Sequence[Case], *, has_checker: bool
) -> tuple[Group, list[Case]]:
    settings = _groups(data, folders)
    counts = dict[str, int]()

    def group_of(case: Case) -> str:
        folder = "/".join(case.name.split("/")[:-1][:2])
        return (
            "" if case.is_saved_failure else folder if folder in settings else folder.split("/")[0]
        )

    for name in map(group_of, cases):
        counts[name] = counts.get(name, 0) + 1
    if counts.get("secret") and len(settings) > 1:
        raise InputError(f"{data / 'secret'}: it has both groups and cases outside of them")
    credits = {name: own.credit(counts.get(name, 1)) for name, own in settings.items()}
    cases = [replace(c, credit=credits.get(group_of(c), Credit(partial="ignored"))) for c in cases]
    cases = with_copies_marked(cases, by_credit=has_checker)

    def group(name: str, members: Sequence[Member | Group]) -> Group:
        own = settings[name]
        if own.way == "pass-fail":
            inside = {x for m in members for x in (m.cases() if isinstance(m, Group) else [m.case])}
            members = [Member(c.name, own.most or 0) for c in cases if c.name in inside]
        return Group(
            name,
            tuple(members),
            "sum" if own.way == "sum" else "min",
            own.requires,
            is_subtask=all(isinstance(member, Member) for member in members),
            is_open=own.most is None,
        )

    def members(name: str) -> list[Member]:
        worth = (credits[name].worth or 0) if name in credits else 0
        return [Member(c.same_as or c.name, worth) for c in cases if group_of(c) == name]

    inner = [group(name, members(name)) for name in settings if name != "secret"]
    secret = group("secret", inner or members("secret"))
    most = settings["secret"].most
    if most is not None and (best_of(secret) or 0) > most:
        why = f"its groups are worth {best_of(secret):g}, and its `max_score` is {most:g}"
        raise InputError(f"{data / 'secret'}: {why}")
    sample = Group("sample", tuple(members("sample")))
    return Group("data", (sample, replace(secret, best=most)), only_last=True), cases
