"""problem.toml: the settings of a problem in a workspace."""

import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Literal

from judge.core import compare, config
from judge.core.errors import InputError
from judge.core.model import Comparison, Limits, Style
from judge.core.problem import Checkers, Chosen, Interactor, MissingInteractor, OutputJudge, Source
from judge.core.values import frozen
from judge.languages.table import languages

FORMAT = 1


@frozen
class Subtask:
    name: str | int
    points: float | int
    cases: tuple[str, ...] | str
    combine: Literal["min", "sum", "all"] = "min"
    requires: tuple[str | int, ...] = ()
    validator_args: str = ""


@frozen
class Guess:
    """The comparison that `listen` took from the site and the samples."""

    compare: str = "exact"
    ignore_case: Literal["yes-no"] | bool = False


@frozen
class ProblemToml:
    """Each field is the key of that name."""

    format: int = FORMAT
    title: str = ""
    source: str = ""
    url: str = ""
    time_limit: float = Limits.cpu_seconds
    memory_limit: float = Limits.memory_mib
    output_limit: float | None = None
    time_factors: dict[str, float] | None = None
    compare: str | None = None
    ignore_case: Literal["yes-no"] | bool | None = None
    many_answers: bool | None = None
    guessed: Guess = Guess()
    checker: str = ""
    interactor: str = ""
    checker_style: Style = "auto"
    interactive: bool | None = None
    input_file: str = ""
    output_file: str = ""
    random: int | None = None
    file: str = ""  # The user's solution, from the workspace's top and without its extension.
    validator: str = ""
    reference: str = ""
    checker_points: Literal["share", "percent", "points"] | None = None
    make_answers: bool = False
    generate: dict[str, tuple[str, ...]] | None = None
    subtask: tuple[Subtask, ...] = ()

    @property
    def chosen(self) -> Chosen:
        return Chosen(self.compare is not None, self.ignore_case is not None, self.many_answers)

    @property
    def limits(self) -> Limits:
        factors = tuple((self.time_factors or {}).items())
        return Limits(self.time_limit, self.memory_limit, self.output_limit, time_factors=factors)


def read(path: Path) -> ProblemToml:
    """The defaults, if there is no such file."""
    table = config.read_toml(path) if path.exists() else {}
    if isinstance(version := table.get("format", FORMAT), int) and version != FORMAT:
        raise InputError(f"{path}: format {version} is unknown to this release; upgrade bytejudge")
    settings = config.read(ProblemToml, table, path)
    for key, name in ("input_file", settings.input_file), ("output_file", settings.output_file):
        if "/" in name or name in (".", ".."):
            raise InputError(f"{path}: `{key}` must be a plain file name, not {name!r}")
    for key in "checker", "interactor", "reference":
        name = getattr(settings, key)
        if name and not (path.parent / name).exists():
            raise InputError(f"{path}: its {key}, {name}, is not in {path.parent}")
    for name in settings.time_factors or ():
        if name not in (known := [*languages(), "pypy"]):
            hint = config.suggestion(name, known)
            raise InputError(f"{path}: `time_factors`: no language is called `{name}`; {hint}")
    if settings.interactor and settings.interactive is False:
        raise InputError(
            f"{path}: `interactive` is false, but `interactor` names one; remove either"
        )
    if settings.checker_points and not (
        settings.subtask and (settings.checker or settings.interactor)
    ):
        raise InputError(f"{path}: `checker_points` needs a `subtask`, and a checker or interactor")
    if not settings.validator and any(each.validator_args for each in settings.subtask):
        raise InputError(f"{path}: a subtask has `validator_args`, but there is no `validator`")
    return settings


def words(line: str, where: str) -> tuple[str, ...]:
    import shlex

    try:
        if "\0" in line:
            raise ValueError("it holds a NUL character")
        return tuple(shlex.split(line))
    except ValueError as error:
        raise InputError(f"{where}: {line!r:.80}: {str(error).lower()}") from None


def command(line: str, path: Path, key: str) -> tuple[Source, tuple[str, ...]]:
    """A program, named from the folder of `path`, and its arguments."""
    name, *args = words(line, f"{path}: `{key}`") or ("",)
    if not name or not os.path.exists(path.parent / name):
        sources = (file.name for file in path.parent.glob("*.*") if file.stem == Path(name).stem)
        hint = next((f"; did you mean {each}?" for each in sources), "")
        raise InputError(f"{path}: `{key}`: there is no program {name!r:.80} beside it{hint}")
    return Source(path.parent / name, name, helper=True), tuple(args)


def _comparison(settings: ProblemToml, path: Path) -> Comparison:
    """What the user wrote beats the guess. A guessed tolerance is not for whole numbers."""
    is_guess = settings.compare is None
    try:
        how = compare.parse(settings.guessed.compare if is_guess else settings.compare or "")
    except InputError as error:
        raise InputError(f"{path}: `compare`: {error}") from None
    ignore_case = settings.ignore_case
    if ignore_case is None:
        ignore_case = settings.guessed.ignore_case
    has_tolerance = how.absolute is not None
    return replace(how, ignore_case=ignore_case, exact_integers=is_guess and has_tolerance)


def judged_by(settings: ProblemToml, path: Path) -> OutputJudge[Source] | MissingInteractor:
    def program(name: str) -> Source:
        return Source(path.parent / name, name, helper=True, style=settings.checker_style)

    comparison = _comparison(settings, path)
    checkers = (program(settings.checker),) if settings.checker else ()
    if settings.interactor:
        return Interactor(program(settings.interactor), checkers)
    if settings.interactive:
        return MissingInteractor(checkers)
    return Checkers(checkers) if checkers else comparison


def as_text(settings: Mapping[str, object]) -> str:
    """JSON's strings, numbers and booleans are also TOML's."""
    import json

    pairs: dict[str, object] = {"format": FORMAT}
    for key, value in settings.items():
        if isinstance(value, Mapping):  # With dotted keys, the user can add a line at the end.
            pairs |= {f"{key}.{name}": each for name, each in value.items()}
        else:
            pairs[key] = value
    lines = (f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in pairs.items())
    return "".join(lines)
