"""Workspaces: folders with testdata/, and perhaps solutions/ and generators/."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Any

from judge import compare, fields, folders
from judge.errors import InputError
from judge.formats import plain
from judge.formats.jury import find_jury
from judge.languages.table import by_extension
from judge.model import Limits, Problem, Source

FORMAT = 1
RANDOM_CASES = 20
GROUPS = ("sample", "corner", "regression")  # In the order in which they run; others follow.
KEYS: dict[str, type] = {"format": int, "random": int, "interactive": bool}
KEYS |= dict.fromkeys(["time_limit", "memory_limit", "output_limit"], float)
KEYS |= dict.fromkeys(["title", "source", "url", "input_file", "output_file", "compare"], str)
KEYS |= dict.fromkeys(["checker", "interactor", "checker_style"], str)


def find() -> Path | None:
    """The nearest workspace at or above the current folder."""
    here = Path.cwd()
    return next((f for f in (here, *here.parents) if os.path.isdir(f / "testdata")), None)


def _problems_in(root: Path | None) -> dict[str, Path]:
    inside = (
        sorted((root / "testdata").iterdir(), key=lambda p: plain.natural(p.name)) if root else []
    )
    return {path.name: path for path in inside if path.is_dir() and path.name[0] not in "._"}


def _extends_bundled(folder: Path) -> bool:
    """Does `folder` only add cases to a bundled problem, as `judge stress --save` leaves it?"""
    own = any((folder / name).exists() for name in ("problem.toml", "sample"))
    return not own and (folders.BUNDLED / "testdata" / folder.name).is_dir()


def problems() -> dict[str, Path]:
    """Every problem that has an id here, with its folder in the workspace or in the package."""
    root, bundled = find(), _problems_in(folders.BUNDLED)
    if root:  # That folder need not exist: solutions/morse.py alone is enough to extend morse.
        bundled = {name: root / "testdata" / name for name in bundled}
    return bundled | _problems_in(root)


def default_ids() -> list[str]:
    """What "every problem" means: the workspace's own, or failing that the bundled ones."""
    known = problems()
    if all(map(_extends_bundled, known.values())):
        return list(known)
    return [name for name, f in known.items() if f.is_dir() or _solutions(f.parents[1], name)]


def _settings(path: Path) -> dict[str, Any]:
    settings = folders.read_toml(path) if path.exists() else {}
    if isinstance(version := settings.get("format", FORMAT), int) and version != FORMAT:
        raise InputError(f"{path}: format {version} is unknown to this release; upgrade bytejudge")
    fields.check(settings, KEYS, path)
    for key in "input_file", "output_file":
        if "/" in settings.get(key, "") or settings.get(key) in (".", ".."):
            raise InputError(f"{path}: `{key}` must be a plain file name, not {settings[key]!r}")
    if settings.setdefault("checker_style", "auto") not in ("auto", "kattis", "testlib"):
        raise InputError(f"{path}: `checker_style` must be auto, kattis or testlib")
    for key in "checker", "interactor":
        if key in settings and not (path.parent / settings[key]).exists():
            raise InputError(f"{path}: its {key}, {settings[key]}, is not in {path.parent}")
    try:
        settings["compare"] = compare.parse(settings.get("compare", "exact"))
    except InputError as error:
        raise InputError(f"{path}: `compare`: {error}") from None
    return settings


def _solutions(root: Path, name: str) -> tuple[Source, ...]:
    found = sorted((root / "solutions").glob("*.*"), key=lambda p: (p.suffix != ".py", p))
    own = [path for path in found if path.stem == name and by_extension(path)]
    return tuple(Source(path, f"solutions/{path.name}") for path in own)


def is_solution(path: Path) -> bool:
    """Is `path` solutions/ID.EXT, for a problem of its workspace or a bundled one?"""
    if path.parent.name != "solutions" or not by_extension(path):
        return False
    return any(
        (root / "testdata" / path.stem).is_dir() for root in (path.parents[1], folders.BUNDLED)
    )


def _existing(path: Path) -> Path | None:
    return path if path.is_file() else None


def _extended(folder: Path, raw: bool) -> Problem:
    base = load(folders.BUNDLED / "testdata" / folder.name, raw)
    return replace(
        base,
        cases=base.cases + tuple(plain.find_cases(folder, raw)),
        solutions=_solutions(folder.parents[1], base.id) or base.solutions,
        regression=folder / "regression",
        private=(folder.parent,),
    )


def load(folder: Path, raw: bool) -> Problem:
    if _extends_bundled(folder):
        return _extended(folder, raw)
    name, settings = folder.name, _settings(folder / "problem.toml")
    root = folder.parents[1] if folder.parent.name == "testdata" else folder
    order = {group: rank for rank, group in enumerate(GROUPS)}
    cases = plain.find_cases(folder, raw)
    cases.sort(key=lambda case: order.get(case.name.partition("/")[0], len(GROUPS)))
    solutions, generator = _solutions(root, name), _existing(root / "generators" / f"{name}.py")
    checker = settings.get("interactor") or settings.get("checker")
    style = settings["checker_style"]
    installed = folder.is_relative_to(folders.PACKAGE) or find() != root == folders.BUNDLED
    jury, notes = find_jury(folder / "submissions")
    return Problem(
        name,
        folder,
        title=settings.get("title", ""),
        credit=settings.get("source", ""),
        url=settings.get("url", ""),
        cases=tuple(cases),
        limits=Limits(
            settings.get("time_limit", Limits.cpu_seconds),
            settings.get("memory_limit", Limits.memory_mib),
            settings.get("output_limit"),
        ),
        comparison=settings["compare"],
        checkers=(Source(folder / checker, checker, helper=True, style=style),) if checker else (),
        interactive=settings.get("interactive", "interactor" in settings),
        input_file=settings.get("input_file", ""),
        output_file=settings.get("output_file", ""),
        reference=solutions[0] if solutions else None,
        solutions=solutions,
        generator=generator,
        random_cases=settings.get("random", RANDOM_CASES) if generator else 0,
        jury=jury,
        statement=_existing(folder / "statement.md"),
        editorial=_existing(folder / "editorial.md"),
        regression=(Path.cwd() / "testdata" / name if installed else folder) / "regression",
        private=tuple(root / part for part in ("testdata", "solutions", "generators")),
        skipped=notes,
    )
