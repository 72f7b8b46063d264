"""Real C++ programs for the Codeforces problems of material.py, from five public repositories.

FOLDER/Problem-Solving       kzvd4729/Problem-Solving
FOLDER/codeforces-archive    a01sa01to/codeforces-archive
FOLDER/mdarikrayhan          mdarikrayhan/Competitive-Programming
FOLDER/fricai                fricai/competitive-programming
FOLDER/risal-shefin          risal-shefin/ProblemSolving
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import material
from material import Problem

# In these, a file's name has its verdict, and a comment has its problem's address.
WITH_VERDICTS = ("Problem-Solving", "codeforces-archive")
ONLY_ACCEPTED = ("fricai", "risal-shefin", "mdarikrayhan")
ADDRESS = re.compile(rb"codeforces\.com/contest/(\d+)/problem/(\w+)")
ACCEPTED = re.compile(r"^Accepted|_AC\.cpp$")
# One that fails the first test fails a sample, and leaves nothing to find.
WRONG = re.compile(r"^(?:Wrong answer|Runtime error) on (?:pre)?test (?!1\b)|_WA\.cpp$")


@dataclass
class Programs:
    """Those for one problem, by their authors."""

    accepted: dict[str, Path] = field(default_factory=dict)
    wrong: dict[str, list[Path]] = field(default_factory=lambda: defaultdict(list))


def _by_problem(folder: Path) -> dict[str, Programs]:
    found: dict[str, Programs] = defaultdict(Programs)
    for author in WITH_VERDICTS:
        for path in sorted((folder / author).rglob("*.cpp")):
            address = ADDRESS.search(path.read_bytes())
            if not address:
                continue
            programs = found[(address[1] + address[2]).decode()]
            if ACCEPTED.search(path.name):
                programs.accepted.setdefault(author, path)
            elif WRONG.search(path.name):
                programs.wrong[author].append(path)
    for author in ONLY_ACCEPTED:
        for path in sorted((folder / author).glob("codeforces/*/*.cpp")):
            found[path.parent.name + path.stem].accepted[author] = path
    return found


def problems_with_programs(folder: Path, split: str) -> Iterator[tuple[Problem, Programs]]:
    known = _by_problem(folder)
    for problem in material.codeforces(folder, split):
        if problem.site_id in known:
            yield problem, known[problem.site_id]
