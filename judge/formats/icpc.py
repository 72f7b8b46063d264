"""ICPC (Kattis) problem packages, in the legacy and 2025-09 formats."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import yaml

from judge import data, fields
from judge.errors import InputError
from judge.formats.jury import entries, find_jury, why_not_runnable
from judge.languages.table import files_in
from judge.model import Case, Comparison, Jury, Limits, Problem, Source, Timing

VERSIONS = {"legacy": True, "legacy-icpc": True, "2025-09": False, "2023-07-draft": False}
VERSIONS["2025-09-draft"] = False
TOLERANCES = {
    "float_absolute_tolerance": ["absolute"],
    "float_relative_tolerance": ["relative"],
    "float_tolerance": ["absolute", "relative"],
}
Settings = dict[str, Any]


def _yaml(path: Path) -> Settings:
    try:
        content = yaml.safe_load(data.read_text(path)) if path.is_file() else None
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        raise InputError(f"{path}: not valid YAML: {' '.join(str(error).split())}") from None
    return _table(content, path)


def _table(value: Any, where: object) -> Settings:
    if not isinstance(value, dict | None):
        raise InputError(f"{where}: expected `key: value` lines")
    return {str(key): item for key, item in (value or {}).items() if item is not None}


def _words(value: Any) -> tuple[str, ...]:
    return tuple(map(str, value) if isinstance(value, list) else str(value or "").split())


def _number(value: Any, where: str) -> float:
    try:
        if not isinstance(value, bool) and fields.is_positive(float(value)):
            return float(value)
    except (TypeError, ValueError):
        pass
    raise InputError(f"{where} must be a number above 0, not {value!r}")


def _default_validator(flags: tuple[str, ...], where: str) -> Comparison:
    how, words = Comparison("tokens", ignore_case=True), iter(flags)
    for flag in words:
        if flag == "case_sensitive":
            how = replace(how, ignore_case=False)
        elif flag == "space_change_sensitive":
            how = replace(how, spaces="exact")
        elif flag in TOLERANCES:
            value = next(words, "")
            zero = re.fullmatch(r"0\.?0*", value)
            amount: Any = 0.0 if zero else _number(value, f"{where}: {flag}")
            how = replace(how, **dict.fromkeys(TOLERANCES[flag], amount))
        else:
            raise InputError(f"{where}: the default validator has no flag `{flag}`")
    return how


def _case(path: Path, name: str, settings: Settings, first_flags: tuple[str, ...]) -> Case:
    def setting(kind: str) -> Any:
        return settings.get(f"{kind}_validator_args", settings.get(f"{kind}_validator_flags"))

    given, answer, extra = setting("input"), path.with_suffix(".ans"), path.with_suffix(".files")
    if isinstance(given, dict) and "name" in given:  # The legacy way to address one validator.
        given = {given["name"]: given.get("flags")}
    by_name = given if isinstance(given, dict) else {"": given}
    return Case(
        name,
        path,
        answer if answer.is_file() else None,
        args=_words(settings.get("args")),
        files=tuple((str(file.relative_to(extra)), file) for file in files_in(extra)),
        checker_args=first_flags + _words(setting("output")),
        validator_args=tuple((str(key), _words(value)) for key, value in by_name.items()),
    )


def _cases(folder: Path, name: str, above: Settings, flags: tuple[str, ...]) -> Iterator[Case]:
    """In lexicographic order; each setting comes from the nearest file that has it."""
    settings = above | _yaml(folder / "testdata.yaml") | _yaml(folder / "test_group.yaml")
    for path in sorted(entries(folder), key=lambda p: p.name.removesuffix(".in")):
        if path.is_dir():
            judged = path.suffix != ".files" if name else path.name in ("sample", "secret")
            if judged and not folder.resolve().is_relative_to(path.resolve()):
                yield from _cases(path, f"{name}{path.name}/", settings, flags)
        elif path.suffix == ".in" and name:
            own = settings | _yaml(path.with_suffix(".yaml"))
            yield _case(path, name + path.stem, own, flags)


def _given_time_limit(root: Path, limits: Settings) -> float | None:
    if "time_limit" in limits:
        return _number(limits["time_limit"], f"{root / 'problem.yaml'}: limits.time_limit")
    if (path := root / ".timelimit").is_file():
        return _number(data.read_text(path).strip(), str(path))
    if (path := root / "domjudge-problem.ini").is_file():
        found = re.search(r"""(?m)^\s*timelimit\s*=\s*["']?([^"'\s]*)""", data.read_text(path))
        return _number(found[1], f"{path}: timelimit") if found else None
    return None


def _helper(path: Path, root: Path) -> Source:
    return Source(path, str(path.relative_to(root)), helper=True, style="kattis")


def _checkers(root: Path, wanted: bool) -> tuple[Source, ...]:
    paths, single = entries(root / "output_validators"), root / "output_validator"
    if inside := entries(single):  # Drafts of 2025-09 kept the program one level further down.
        paths = inside if len(inside) == 1 and inside[0].is_dir() else [single]
    checkers = [_helper(path, root) for path in paths]
    runnable = tuple(checker for checker in checkers if not why_not_runnable(checker))
    for checker in checkers:  # To skip one that is a program would accept wrong answers.
        stray = checker.path.suffix.lower() in (".md", ".txt", ".h", ".pdf") and runnable
        if (why := why_not_runnable(checker)) and not stray:
            raise InputError(f"{root}: its checker {checker.name} cannot be run: {why}")
    if wanted and not runnable:
        raise InputError(f"{root}: problem.yaml asks for an output validator, and there is none")
    return runnable


def _jury(root: Path, legacy: bool) -> tuple[tuple[Jury, ...], tuple[str, ...]]:
    path = root / "submissions" / "submissions.yaml"
    try:
        return find_jury(path.parent, legacy, _yaml(path))
    except (ValueError, TypeError, re.error) as error:
        raise InputError(f"{path}: {error}") from None


def _english(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(_english, value))
    if isinstance(value, dict):
        value = value.get("en") or value.get("name") or next(iter(value.values()), "")
    return str(value or "")


def _document(root: Path, *patterns: str) -> Path | None:
    found = [path for pattern in patterns for path in root.glob(pattern)]
    texts = [path for path in found if path.suffix in (".md", ".tex")]
    return min(texts, key=lambda p: (".en." not in p.name, p.suffix, p.name), default=None)


def load(root: Path) -> Problem:
    where = root / "problem.yaml"
    config = _yaml(where)
    version = str(config.get("problem_format_version", "legacy"))
    if version not in VERSIONS:
        raise InputError(
            f"{where}: format version {version} is not supported: legacy and 2025-09 are"
        )
    legacy, kinds = VERSIONS[version], _words(config.get("type")) + _words(config.get("validation"))
    for kind in kinds:
        if kind not in ("pass-fail", "default", "custom", "interactive"):
            name = "scoring" if kind == "score" else kind
            raise InputError(f"{where}: {name} problems are not supported")
    if config.get("constants"):
        raise InputError(f"{where}: constants are not supported")
    limits = _table(config.get("limits"), f"{where}: limits")
    limits |= _table(limits.get("time_multipliers"), f"{where}: time_multipliers")

    def limit(key: str, default: float) -> float:
        return _number(limits.get(key, default), f"{where}: limits.{key}")

    interactive, custom = "interactive" in kinds, "custom" in kinds
    checkers = _checkers(root, custom or interactive) if custom or interactive or not legacy else ()
    flags = _words(config.get("validator_flags"))
    cases = list(_cases(root / "data", "", {}, flags))
    if not checkers:
        ways = (_default_validator(c.checker_args, f"{root}: {c.name}") for c in cases)
        cases = [replace(case, comparison=how) for case, how in zip(cases, ways, strict=True)]
    jury, skipped = _jury(root, legacy)
    validators = []
    for path in entries(root / "input_validators") + entries(root / "input_format_validators"):
        source = _helper(path, root)
        why = why_not_runnable(source)
        skipped += (f"skipped {source.name}: {why}",) if why else ()
        validators += [] if why else [source]
    accepted = [each.source for each in jury if each.source.name.startswith("accepted/")]
    seconds = _given_time_limit(root, limits)
    multiplier = limit("time_multiplier", 5) if legacy else limit("ac_to_time_limit", 2)
    return Problem(
        root.name,
        root,
        title=_english(config.get("name")),
        credit=_english(config.get("source")),
        cases=tuple(cases),
        limits=Limits(seconds or 1, limit("memory", 2048), limit("output", 8)),
        timing=None if seconds else Timing(multiplier, limit("time_resolution", 1)),
        comparison=(cases and cases[-1].comparison) or Comparison("tokens", ignore_case=True),
        checkers=checkers,
        checker_seconds=limit("validation_time", 60),
        interactive=interactive,
        include=root / "include" if (root / "include").is_dir() else None,
        reference=accepted[0] if accepted else None,
        solutions=tuple(accepted[:1]),
        validators=tuple(validators),
        jury=jury,
        statement=_document(root, "statement/problem*", "problem_statement/problem*"),
        editorial=_document(root, "solution/solution*"),
        regression=root / "data" / "secret" / "regression",
        skipped=skipped,
    )
