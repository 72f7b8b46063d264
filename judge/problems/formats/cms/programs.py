"""A task's checker, graders, generators, validator and solution."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from judge.core import data
from judge.core.errors import InputError, JudgeError
from judge.core.model import MIB
from judge.core.problem import BuildRules, Source
from judge.languages.build import tool_for
from judge.languages.dependencies import local_files
from judge.languages.lexing import code_of
from judge.languages.table import by_extension, identify, languages
from judge.problems.formats.jury import entries

CHECKERS = ("check/checker", "cor/correttore")
MANAGERS = ("check/manager", "cor/manager", "check/controller", "cor/controller")
GENERATORS = ("gen/generator", "gen/generatore")
VALIDATORS = ("gen/validator", "gen/valida")
SOLUTIONS = ("sol/solution", "sol/soluzione")
CONSTRAINT_FILES = ("limiti.yaml", "constraints.yaml")
STATEMENT_FOLDERS = ("statement", "testo")
HEADERS = (".h", ".hh", ".hpp", ".hxx")
NOT_PROGRAMS = (*HEADERS, ".o", ".pyc", ".class", ".exe", ".txt", ".md", ".orig", ".bak")
FASTEST_FIRST = (".cpp", ".cc", ".c", ".rs", ".go", ".java")
PYTHON_LINE = re.compile(rb"#!.*\b(python|pypy)([23]?)")
ONLY_PYTHON_2 = re.compile(rb"(?m)(^|:)[ \t]*+print\b(?![ \t]*[(=])|\b(xrange|raw_input)\(")
ADAPTED_TO_CMS = re.compile(rb"\bCMS\b|translate:")


def files_named(root: Path, stems: Sequence[str]) -> list[Path]:
    """The programs with one of these paths, but for the extension. Sources come first."""

    def rank(path: Path) -> tuple[bool, int]:
        return not path.suffix, (*FASTEST_FIRST, path.suffix).index(path.suffix)

    found = [
        path
        for stem in map(Path, stems)
        for path in entries(root / stem.parent)
        if path.stem == stem.name and path.suffix not in NOT_PROGRAMS and path.is_file()
    ]
    return sorted(found, key=rank)


def _is_python_2(text: bytes) -> bool:
    if (line := PYTHON_LINE.match(text)) and (line[2] or line[1] == b"pypy"):
        return line[2] != b"3"  # Plain `pypy` is Python 2.
    return bool(ONLY_PYTHON_2.search(code_of(text, languages()["python"])))


def program(root: Path, path: Path) -> Source:
    text = data.read_start(path, MIB)
    language = None
    if text.startswith(b"\x7fELF"):  # Whatever its name: a `generatore.sh` may be `echo` itself.
        language = "executable"
    elif path.suffix == ".py" or PYTHON_LINE.match(text):
        language = "python2" if _is_python_2(text) else "python"
    elif not path.suffix and text.startswith(b"#!"):
        language = "executable"
    return Source(path, str(path.relative_to(root)), language, helper=True)


def first_runnable(root: Path, paths: Sequence[Path], wanted: str) -> Source | str:
    """The first of the programs that can run here, or else why none can."""
    reasons = []
    for source in (program(root, path) for path in paths):
        try:
            tool_for(identify(source))
            return source
        except InputError:
            reasons.append(f"{source.name} is not in a known language")
        except JudgeError as error:
            reasons.append(f"{source.name} cannot run: {error}")
    return reasons[0] if reasons else f"there is no {wanted}"


def find(root: Path, stems: Sequence[str]) -> Source | str:
    return first_runnable(root, files_named(root, stems), " or ".join(f"{s}.*" for s in stems))


def _is_file_of(root: Path, path: Path) -> bool:
    return path.is_file() and path.resolve().is_relative_to(root.resolve())


def validator(root: Path) -> Source | str:
    found = find(root, VALIDATORS)
    if isinstance(found, str):
        return found
    paths = (root / "gen" / name for name in CONSTRAINT_FILES)
    inside = (path for path in paths if _is_file_of(root, path))
    return replace(found, reads=tuple((path.name, path) for path in inside))


def with_files_it_reads(root: Path, generator: Source, args: Iterable[str]) -> Source:
    """A generator expects the task's folder. It gets the files there that it or `args` name."""
    language = by_extension(generator.path)
    own = generator.path, *(local_files(generator.path, language).values() if language else ())
    code = b"\n".join(data.read_start(path, MIB) for path in own).decode(errors="replace")
    words = set(re.findall(r"[\w.+-]+", " ".join([code, *args])))
    paths = (path for folder in ("gen", *STATEMENT_FOLDERS) for path in entries(root / folder))
    named = (
        path
        for path in paths
        # Some cut the samples out of the statement, under a name that they put together.
        if path.name in words or (path.suffix == ".tex" and path.parent.name in words)
        if path not in own and _is_file_of(root, path)
    )
    return replace(generator, reads=tuple((str(path.relative_to(root)), path) for path in named))


def _with_style(checker: Source) -> Source:
    """A testlib checker follows CMS only if its testlib.h was adapted; -DCMS switches that on."""
    language = identify(checker)
    if not language.has_headers or b"registerTestlibCmd" not in checker.path.read_bytes():
        return replace(checker, style="cms")
    headers = local_files(checker.path, language).values()
    is_adapted = any(ADAPTED_TO_CMS.search(path.read_bytes()) for path in headers)
    return replace(checker, style="cms" if is_adapted else "auto").with_options(flags=("-DCMS",))


def _lacks_testlib(path: Path) -> bool:
    language = by_extension(path)
    if not language or not language.has_headers:
        return False
    has_it = any(name.endswith("testlib.h") for name in local_files(path, language))
    return not has_it and b"testlib.h" in code_of(path.read_bytes(), language, with_strings=True)


def checker(root: Path) -> Source | None:
    if not (paths := files_named(root, CHECKERS)):
        return None
    found = first_runnable(root, sorted(paths, key=_lacks_testlib), "checker")
    if isinstance(found, str):
        raise InputError(f"{root}: the checker {found}")
    return _with_style(found)


def build_rules(root: Path, name: str) -> BuildRules:
    """Take from sol/ only the graders, and the headers that are not a solution's own."""
    graders = [path for path in files_named(root, ["sol/grader"]) if path.suffix]
    headers = {path for path in entries(root / "sol") if path.suffix == ".h" or path.stem == name}
    for grader in graders:
        if (language := by_extension(grader)) and language.has_headers:
            headers |= set(local_files(grader, language).values())
    shared = (
        p for p in headers if p.suffix in HEADERS and p.parent == root / "sol" and p.is_file()
    )
    return BuildRules(
        graders=(*graders, *sorted(shared)) if graders else (),
        solution_name=name if re.fullmatch(r"(?!grader$)\w[\w-]{0,99}", name) else "solution",
        defines=("EVAL",),
    )


def reference(root: Path, rules: BuildRules) -> Source | str:
    paths = files_named(root, SOLUTIONS)
    suffixes = {path.suffix for path in rules.graders}
    paths.sort(key=lambda path: path.suffix not in suffixes)
    return first_runnable(root, paths, "sol/solution.* or sol/soluzione.*")
