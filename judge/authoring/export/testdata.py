"""A package's data/ folder: its cases, and the settings of their groups."""

import hashlib
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from judge.authoring.export.pages import Files
from judge.authoring.export.spelling import as_yaml, number, safe_name
from judge.authoring.export.subtasks import Subtask, is_the_samples
from judge.core import data
from judge.core.errors import InputError
from judge.core.model import Comparison
from judge.core.notes import note
from judge.core.problem import Case, Credit, Problem
from judge.judging.checkers.credit import UNITS

Table = dict[str, object]


def _comparison_flags(how: Comparison) -> list[str]:
    flags = [] if how.ignore_case is True else ["case_sensitive"]
    flags += ["space_change_sensitive"] if how.spaces in ("exact", "strict") else []
    for kind, amount in ("absolute", how.absolute), ("relative", how.relative):
        flags += [] if amount is None else [f"float_{kind}_tolerance", repr(amount)]
    return flags


def output_flags(problem: Problem) -> list[str]:
    """The output validator's arguments, which must be the same for every case."""
    kinds = {(c.comparison, c.checker_args, c.args, c.files, c.checker_name) for c in problem.cases}
    comparison, checker_args, *extras = kinds.pop()
    if kinds or any(extras):
        raise InputError(f"{problem.id}: settings for single cases cannot be exported")
    own = problem.judged_by
    return _comparison_flags(comparison or own) if isinstance(own, Comparison) else [*checker_args]


def one_line(problem: Problem, flags: Sequence[str]) -> str:
    if spaced := [flag for flag in flags if flag.split() != [flag]]:
        raise InputError(f"{problem.id}: only 2025-09 can hold the argument {spaced[0]!r}")
    return " ".join(flags)


def _full(credit: Credit | None) -> list[str]:
    """The argument that tells adapter.py what full credit is."""
    if credit and credit.partial == "ignored":
        return ["--full=any"]
    full = UNITS.get(credit.unit, credit.worth) if credit else None
    return [] if full is None else [f"--full={number(full)}"]


def _full_for_all(problem: Problem) -> list[str]:
    """Without groups, every case gets the same arguments."""
    full = _full(problem.cases[-1].credit)
    if any(case.credit and _full(case.credit) != full for case in problem.cases):
        why = "the checker's full points differ from case to case"
        raise InputError(f"{problem.id}: {why}, which a pass-fail package cannot say")
    return full


def _folder_names(subtasks: Sequence[Subtask]) -> list[str]:
    """Numbered, unless the names alone keep their order."""
    names = [safe_name(each.name.removeprefix("secret/") or "all") for each in subtasks]
    if names == sorted(set(names), key=str.lower) == sorted(names):
        return names
    return [f"{n:0{len(str(len(names)))}}-{name}" for n, name in enumerate(names, 1)]


def _stems(folder: str, cases: Sequence[Case]) -> Iterator[str]:
    """Numbered, so that the cases keep their order."""
    for index, case in enumerate(cases, 1):
        name = case.name.removeprefix("secret/").removeprefix(folder.rpartition("/")[2] + "/")
        label = safe_name(name).replace(".", "_")
        yield f"{folder}/{index:0{len(str(len(cases)))}}" + ("" if label.isdigit() else f"-{label}")


def _as_settings(arguments: dict[str, list[str]]) -> Table:
    return {f"{kind}_validator_args": args for kind, args in arguments.items() if args}


def _range(points: float) -> str:
    return f"0 {number(round(points, 6))}"


class DataFolder:
    """`has_credit`: adapter.py judges, and must be told how the checker's points count."""

    def __init__(
        self, problem: Problem, subtasks: Sequence[Subtask], *, legacy: bool, has_credit: bool
    ) -> None:
        self.problem = problem
        self.legacy = legacy
        self.has_credit = has_credit and bool(subtasks)
        self.writes_scores = legacy and any(each.is_partial for each in subtasks)
        self.flags = output_flags(problem)
        self.flags += _full_for_all(problem) if has_credit and not subtasks else []
        self.files: Files = {}
        self.links: dict[str, str] = {}  # From a file to the one that it repeats.
        self.places: dict[str, str] = {}
        for case in problem.cases:
            if why := case.why_not_judged(interactive=problem.interactive):
                raise InputError(f"{problem.id}: {case.name}: {why}")
        if subtasks:
            self._add_scored(subtasks)
        else:
            self._add_pass_fail()

    def _add_settings(self, folder: str, settings: Table) -> None:
        if settings:
            name = "testdata.yaml" if self.legacy else "test_group.yaml"
            self.files[f"{folder}/{name}"] = as_yaml(settings)

    def _add_case(self, stem: str, case: Case) -> None:
        self.files |= {f"{stem}.in": case.input, f"{stem}.ans": case.answer or b""}
        first = self.places.setdefault(case.same_as or case.name, stem)
        if first != stem and self.problem.scoring:
            self.links |= {stem + end: first + end for end in (".in", ".ans")}

    def _validator_args(self, case: Case) -> tuple[str, ...]:
        given = dict(case.validator_args)
        validators = self.problem.programs.validators
        names = (validators[0].path.name, validators[0].path.stem) if len(validators) == 1 else ()
        for name, args in given.items():
            if name and args and name not in names:
                note(f"left out the arguments of the input validator {name}")
        return next((given[name] for name in (*names, "") if given.get(name)), ())

    def _arguments(self, case: Case, part: Subtask) -> dict[str, list[str]]:
        """What the input and the output validator are given on this case."""
        for_input = [*self._validator_args(case), *part.validator_args]
        for_output = _full(case.credit) if self.has_credit else []
        for_output += ["--partial"] if part.is_partial else []
        for_output += [f"--pays={number(part.worth)}"] if self.writes_scores else []
        return {
            "input": for_input,
            "output": for_output if self.legacy else self.flags + for_output,
        }

    def _legacy_flags(self, folder: str, each: Sequence[dict[str, list[str]]]) -> Table:
        """Return a group's flags for the legacy format, in which a single case has no settings."""
        for_input, for_output = ({tuple(own[kind]) for own in each} for kind in ("input", "output"))
        if len(for_input) > 1:
            note(f"left out the input validator's arguments in {folder}, which differ by case")
        if len(for_output) > 1 and folder != "data/sample":
            why = f"the checker's full points differ among the cases of {folder}"
            raise InputError(f"{self.problem.id}: {why}; only 2025-09 can hold that")
        return {
            "input_validator_flags": ""
            if len(for_input) > 1
            else one_line(self.problem, *for_input),
            "output_validator_flags": " ".join(min(for_output)),
        }

    def _add(self, folder: str, part: Subtask, settings: Table) -> None:
        if not part.cases:
            return
        each = [self._arguments(case, part) for case in part.cases]
        is_uniform = all(own == each[0] for own in each)
        for stem, case, own in zip(_stems(folder, part.cases), part.cases, each, strict=True):
            self._add_case(stem, case)
            if not (self.legacy or is_uniform):
                self.files[f"{stem}.yaml"] = as_yaml(_as_settings(own))
        common = self._legacy_flags(folder, each) if self.legacy else _as_settings(each[0])
        if self.legacy or is_uniform:
            settings = settings | {key: value for key, value in common.items() if value}
        self._add_settings(folder, settings)

    def _add_pass_fail(self) -> None:
        """Add the cases without repeats, which the tools object to."""
        groups: dict[str, dict[bytes, Case]] = {"sample": {}, "secret": {}}
        for case in self.problem.cases:
            key = hashlib.sha256(data.read(case.input)).digest()
            if case.is_sample or key not in groups["sample"]:
                groups["sample" if case.is_sample else "secret"].setdefault(key, case)
        groups["secret"] = groups["secret"] or groups["sample"]  # The format wants at least one.
        for name, cases in groups.items():
            self._add(f"data/{name}", Subtask(name=name, cases=(*cases.values(),), worth=0), {})

    def _add_scored(self, subtasks: Sequence[Subtask]) -> None:
        samples = tuple(case for case in self.problem.cases if case.is_sample)
        names = _folder_names(subtasks)
        total = math.fsum(each.points for each in subtasks)
        shown = Subtask(name="sample", cases=samples, worth=0)
        if self.legacy:
            top: Table = {"on_reject": "continue", "range": _range(total)}
            self._add_settings("data", top | {"grader_flags": "ignore_sample"})
            self._add_legacy("data/sample", shown)
            flags = "sum first_error accept_if_any_accepted"
            self._add_settings("data/secret", top | {"grader_flags": flags})
            for name, each in zip(names, subtasks, strict=True):
                self._add_legacy(f"data/secret/{name}", each)
            return
        self._add("data/sample", shown, {})
        places = {each.name: f"secret/{name}" for name, each in zip(names, subtasks, strict=True)}
        for each in subtasks:
            self._add(f"data/{places[each.name]}", each, self._current_settings(each, places))
        self._add_settings("data/secret", {"max_score": round(total)})

    def _add_legacy(self, folder: str, part: Subtask) -> None:
        """The format has no dependencies, so the required cases come first, and stop the group."""
        if part.requires:
            stops: Table = {"on_reject": "break", "grader_flags": "sum first_error"}
            self._add_settings(folder, stops | {"range": _range(part.points)})
            gates = [
                replace(each, worth=0, is_sum=False, is_partial=False, requires=())
                for each in part.requires
            ]
            inside = [*gates, replace(part, requires=())]
            width = len(str(len(inside)))
            for index, each in enumerate(inside, 1):
                name = safe_name(each.name.removeprefix("secret/"))
                self._add_legacy(f"{folder}/{index:0{width}}-{name}", each)
            return
        settings: Table = {
            "on_reject": "continue" if part.is_sum else "break",
            "grader_flags": "sum first_error accept_if_any_accepted"
            if part.is_sum
            else "min first_error",
            "accept_score": number(part.worth),
            "range": _range(part.points),
        }
        self._add(folder, part, settings)

    def _current_settings(self, part: Subtask, places: dict[str, str]) -> Table:
        where = f"{self.problem.id}: subtask {part.name}"
        if abs(part.points - round(part.points)) > 1e-6:
            why = f"is worth {part.points:g}, and 2025-09 takes only whole points"
            raise InputError(f"{where} {why}; use --format legacy")
        required = []
        for other in part.requires:
            if not other.is_pass_fail:
                why = f"requires {other.name}, which can earn a part of its points"
                raise InputError(f"{where} {why}; 2025-09 cannot say that, so use --format legacy")
            required.append("sample" if is_the_samples(other, self.problem) else places[other.name])
        way = "pass-fail" if part.is_pass_fail else "sum" if part.is_sum else "min"
        settings: Table = {"max_score": round(part.points), "score_aggregation": way}
        return settings | ({"require_pass": required} if required else {})
