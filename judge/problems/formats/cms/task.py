"""From a task's folder to a `Problem`."""

from pathlib import Path

from judge.core.errors import InputError
from judge.core.model import Comparison
from judge.core.problem import About, Checkers, Problem, Programs, Scoring, Source
from judge.problems.formats.cms import programs
from judge.problems.formats.cms.cases import (
    CaseReader,
    are_stored_cases_stale,
    names_of,
    origins_of,
    stored,
)
from judge.problems.formats.cms.outline import Outline, read_outline
from judge.problems.formats.cms.scores import states_score_type, top_group
from judge.problems.formats.cms.settings import Settings
from judge.problems.formats.jury import entries

WHITE_DIFF = Comparison("words")


def _refuse_other_kinds(root: Path, settings: Settings) -> None:
    for key in "output_only", "output_only_testcases":
        if str(settings.get(key)).lower() not in ("none", "false", ""):
            raise settings.error(f"output-only tasks are not supported (`{key}`)")
    if managers := programs.files_named(root, programs.MANAGERS):
        raise InputError(f"{managers[0]}: communication tasks are not supported")
    if (root / "managers").is_dir() and settings.get("max_score"):
        raise settings.error("tasks for Terry, which are output-only, are not supported")


def _outline(root: Path, settings: Settings) -> Outline | None:
    """Read gen/GEN, unless task.yaml and input/ say all that it could."""
    indices = range(settings.case_count() or 0)
    if states_score_type(settings) and all(stored(root, "input", i).is_file() for i in indices):
        return None
    return read_outline(root)


def _statement(root: Path) -> Path | None:
    files = (path for folder in programs.STATEMENT_FOLDERS for path in entries(root / folder))
    stems = ("english", "en", "statement", "testo", "italian", "italiano", "it")
    texts = [path for path in files if path.suffix in (".md", ".tex") and path.stem in stems]
    return min(texts, key=lambda path: (stems.index(path.stem), path.suffix), default=None)


def _programs(root: Path, reference: Source | str, outline: Outline | None) -> Programs:
    validator = programs.validator(root)
    skipped = []
    if outline and outline.path.name == "cases.gen":
        validator = "gen/cases.gen chooses the validators, and they are not run"
        skipped.append(validator)
    elif isinstance(validator, str) and programs.files_named(root, programs.VALIDATORS):
        skipped.append(validator)
    if isinstance(reference, str):
        skipped.append(reference)
    return Programs(
        reference=reference if isinstance(reference, Source) else None,
        solutions=(reference,) if isinstance(reference, Source) else (),
        validators=(validator,) if isinstance(validator, Source) else (),
        skipped=tuple(skipped),
    )


def read_task(root: Path, path: Path, *, raw: bool) -> Problem:
    settings = Settings(path)
    _refuse_other_kinds(root, settings)
    limits = settings.limits()
    outline = _outline(root, settings)
    origins = origins_of(root, settings, outline)
    names = names_of(settings, origins)
    rules = programs.build_rules(root, str(settings.get("name") or root.name))
    reference = programs.reference(root, rules)
    checker = programs.checker(root)
    is_stale = bool(settings.is_original and outline) and are_stored_cases_stale(root, len(names))
    reader = CaseReader(root, outline, origins, reference, raw=raw, is_stale=is_stale)
    cases, missing = reader.read(names)
    own = _programs(root, reference, outline)
    notes = settings.notes
    if not settings.is_original and (root / "task.yaml.orig").is_file():
        notes.append(f"task.yaml.orig is not read, since {path.name} was not made from it")
    if is_stale:
        notes.append("gen/ or the solution has changed since input/ was made, so it is not used")
    elif stored(root, "input", len(names)).is_file():
        notes.append(f"the task has {len(names)} cases, so the later files in input/ are not used")
    if not checker and (unused := entries(root / "check") + entries(root / "cor")):
        wanted = "a checker is check/checker or cor/correttore"
        notes.append(f"{unused[0].relative_to(root)} is not used: {wanted}")
    top = top_group(settings, outline, names)
    return Problem(
        root.name,
        root,
        about=About(title=str(settings.get("title") or ""), statement=_statement(root)),
        cases=cases,
        missing=missing,
        limits=limits,
        judged_by=Checkers((checker,)) if checker else WHITE_DIFF,
        scoring=Scoring(top),
        answered_by=own.reference if any(case.answer is None for case in cases) else None,
        build=rules,
        files=settings.files(),
        programs=own,
        notes=tuple(f"{root.name}: {note}" for note in notes),
    )
