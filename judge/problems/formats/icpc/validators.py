"""The input and output validators of an ICPC package."""

from dataclasses import replace
from pathlib import Path

from judge.core.errors import InputError
from judge.core.problem import Case, Source
from judge.languages.table import by_extension, files_in, language_of
from judge.problems.formats.icpc.cases import VALID_NAME
from judge.problems.formats.jury import entries, why_not_runnable

# The format's other languages. To pass over a checker in one of them would accept wrong answers.
OTHER_CODE = """.adb .ads .a68 .apl .cob .cr .cs .d .dart .ex .erl .fth .4th .forth .frt .f90 .fs
    .ss .hs .jl .kt .lisp .cl .lua .mod .nim .m .ml .odin .pas .pm .pl .php .py2 .rkt .rb .scala
    .sim .st .sno .swift .ts .vb .zig .jar .class""".split()


def _source(path: Path, root: Path) -> Source:
    names = [file.relative_to(path) for file in files_in(path)]
    ignored = [str(name) for name in names if not all(map(VALID_NAME.fullmatch, name.parts))]
    name = str(path.relative_to(root))
    return Source(path, name, helper=True, style="kattis", ignored=tuple(ignored))


def _programs_in(folder: Path, root: Path) -> list[Source]:
    """List programs, without notes, headers, backups, and binaries built from a source there."""
    paths = [path for path in entries(folder) if path.exists()]
    built_from = {path.stem for path in paths if by_extension(path)}

    def is_program(source: Source) -> bool:
        path = source.path
        if (
            path.is_file()
            and not by_extension(path)
            and path.name.partition(".")[0].rstrip("~") in built_from
        ):
            return path.suffix in OTHER_CODE
        return bool(language_of(source)) or any(
            f.suffix in OTHER_CODE for f in (path, *files_in(path))
        )

    programs = list(filter(is_program, (_source(path, root) for path in paths)))
    return [each for each in programs if VALID_NAME.fullmatch(each.path.name)] or programs


def output_validators(root: Path) -> tuple[Source, ...]:
    found = _programs_in(root / "output_validators", root)
    single = root / "output_validator"
    if entries(single):  # Drafts of 2025-09 kept the program one level further down.
        inside = _programs_in(single, root)
        is_nested = len(inside) == 1 and inside[0].path.is_dir()
        has_script = any((single / name).is_file() for name in ("build", "run"))
        found = inside if is_nested and not has_script else [_source(single, root)]
    for checker in found:
        if why := why_not_runnable(checker):
            raise InputError(f"{root}: its checker {checker.name} cannot be run: {why}")
    return tuple(found)


def grader(root: Path) -> Source:
    found = _programs_in(root / "graders", root)
    if len(found) != 1:
        raise InputError(
            f"{root}: `grading: custom` needs one program in graders/, not {len(found)}"
        )
    if why := why_not_runnable(found[0]):
        raise InputError(f"{root}: its grader {found[0].name} cannot be run: {why}")
    return found[0]


def with_checker_named(case: Case, checkers: tuple[Source, ...], root: Path) -> Case:
    """The case with the full name of the checker that its group asks for."""
    if not case.checker_name:
        return case
    for checker in checkers:
        if case.checker_name in (checker.path.name, checker.path.stem):
            return replace(case, checker_name=checker.name)
    why = f"asks for the output validator `{case.checker_name}`, which is not there"
    raise InputError(f"{root}: {case.name} {why}")


def input_validators(root: Path) -> tuple[tuple[Source, ...], tuple[str, ...]]:
    """Return the input validators that can run here, and a note on each that cannot."""
    paths = entries(root / "input_validators") + entries(root / "input_format_validators")
    sources = {source: why_not_runnable(source) for source in (_source(p, root) for p in paths)}
    notes = (f"skipped {source.name}: {why}" for source, why in sources.items() if why)
    return tuple(source for source, why in sources.items() if not why), tuple(notes)
