"""Real wrong submissions to the problems of material.py, each with the accepted ones beside it.

AtCoder's are in FOLDER/ConDefects, which is appmlk/ConDefects. cpp_programs.py says where those
in C++ are.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import Path
from typing import NamedTuple

import material
from cpp_programs import problems_with_programs
from material import Problem

# Most Python on AtCoder is written for PyPy. Old programs may need an old library.
ATCODER_PYTHONS = ("pypy3", "3.11")
MOKAV_PYTHONS = ("3.11", "3.8")
JURY_PYTHONS = ("pypy3", "2.7")
NO_PYTHON = ("3.11",)  # The option is given all the same.
# ConDefects names no authors. Programs that share more of their lines are taken to have the same.
SAME_AUTHOR_SIMILARITY = 0.6
MOKAV_ACCEPTED = "1"
JURY_FOLDERS = ("time_limit_exceeded", "run_time_error")
JURY_SUFFIXES = (".cpp", ".cc", ".c", ".java", ".py")  # The quickest reference comes first.


class Program(NamedTuple):
    file_name: str
    source: bytes


@dataclass(frozen=True)
class Submission:
    name: str
    problem: Problem
    wrong: Program
    fix: Program | None  # By the same author. A jury's wrong submission has none.
    references: tuple[Program, ...]  # Accepted, and by other authors.
    pythons: tuple[str, ...]  # The interpreters that it may be meant for, the likeliest first.
    path: Path | None = None  # In its package.


def _program(path: Path) -> Program:
    return Program(path.name, path.read_bytes())


def _by_others(fix: Program, programs: Iterable[Program]) -> tuple[Program, ...]:
    def is_by_another(program: Program) -> bool:
        matcher = SequenceMatcher(None, fix.source.splitlines(), program.source.splitlines())
        return matcher.ratio() < SAME_AUTHOR_SIMILARITY

    return tuple(material.shuffled(filter(is_by_another, programs)))


def atcoder(folder: Path, split: str) -> Iterator[Submission]:
    problems = {problem.name: problem for problem in material.atcoder(folder, split)}
    code = folder / "ConDefects/Code"
    places = [place for name in sorted(problems) for place in sorted(code.glob(f"{name}/Python/*"))]
    for place in material.shuffled(places):
        problem = problems[place.parents[1].name]
        wrong = _program(place / "faultyVersion.py")
        fix = _program(place / "correctVersion.py")
        fixes = map(_program, sorted(place.parent.glob("*/correctVersion.py")))
        name = f"{problem.name}/{place.name}"
        yield Submission(name, problem, wrong, fix, _by_others(fix, fixes), ATCODER_PYTHONS)


def mokav(folder: Path, split: str) -> Iterator[Submission]:
    if split != "report":
        return
    problems = material.mokav_problems(folder)
    accepted: dict[str, dict[str, Program]] = defaultdict(dict)  # By problem, and then by author.
    rejected = []
    for row in material.mokav_table(folder, "submission"):
        program = Program("main.py", row["sourceCode"].encode())
        if row["verdicts_id"] == MOKAV_ACCEPTED:
            accepted[row["problems_id"]][row["author"]] = program
        else:
            rejected.append((row, program))
    for row, wrong in material.shuffled(rejected):
        if not (problem := problems.get(row["problems_id"])):
            continue
        by_author = accepted[row["problems_id"]]
        fix = by_author[row["author"]]
        others = [program for author, program in by_author.items() if author != row["author"]]
        references = tuple(material.shuffled(others))
        name = f"{problem.name}/{row['submission']}"
        yield Submission(name, problem, wrong, fix, references, MOKAV_PYTHONS)


def _jury_files(package: Path, verdict: str) -> list[Path]:
    folder = package / "submissions" / verdict
    return [file for suffix in JURY_SUFFIXES for file in sorted(folder.glob(f"*{suffix}"))]


def jury(folder: Path, split: str) -> Iterator[Submission]:
    found = []
    for problem in material.icpc(folder, split):
        assert problem.package
        references = tuple(map(_program, _jury_files(problem.package, "accepted")))
        for verdict in JURY_FOLDERS:
            for path in _jury_files(problem.package, verdict):
                name = f"{problem.name}/{verdict}/{path.name}"
                wrong = _program(path)
                found.append(Submission(name, problem, wrong, None, references, JURY_PYTHONS, path))
    yield from material.shuffled(found)


def _cpp(path: Path) -> Program:
    return Program("main.cpp", path.read_bytes())


def cpp(folder: Path, split: str) -> Iterator[Submission]:
    """Yield one wrong program for each problem that another author has solved."""
    for problem, programs in problems_with_programs(folder, split):
        for author, paths in list(programs.wrong.items())[:1]:
            others = (path for name, path in programs.accepted.items() if name != author)
            fix = _cpp(programs.accepted[author]) if author in programs.accepted else None
            wrong = _cpp(material.shuffled(paths)[0])
            yield Submission(problem.name, problem, wrong, fix, tuple(map(_cpp, others)), NO_PYTHON)


def cpp_pairs(folder: Path, split: str) -> Iterator[Submission]:
    """Yield an accepted program as the fix, with the others for its problem as references."""
    for problem, programs in problems_with_programs(folder, split):
        if len(programs.accepted) > 1:
            *others, own = map(_cpp, programs.accepted.values())
            yield Submission(problem.name, problem, own, own, tuple(others), NO_PYTHON)


SITES = {"atcoder": atcoder, "mokav": mokav, "jury": jury, "cpp": cpp, "cpp-pairs": cpp_pairs}
