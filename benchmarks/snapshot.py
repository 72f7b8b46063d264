"""Rewrite snapshots/, which has a line for each problem of the tuning split.

A line has the problem's id, its number of unread sentences, and its shape. So `git diff` shows what
a change to the reader does. material.py says what FOLDER holds.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from material import SITES, Problem
from statements import read

from judge.shapes.syntax.shape_printer import marked_text

SNAPSHOTS = Path(__file__).with_name("snapshots")
SITES_IN_SNAPSHOT = ("atcoder", "codeforces")
PROBLEMS_PER_TASK = 50


def line_for(problem: Problem) -> str:
    result = read(problem)
    if not result.shape:
        return f"{problem.name} {len(result.unread)} {result.error or 'no layout'}\n"
    lines = marked_text(result.shape).splitlines()
    shape = "; ".join(line.replace("    ", ">") for line in lines)
    return f"{problem.name} {len(result.unread)} {shape}\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    args = parser.parse_args()
    for site in SITES_IN_SNAPSHOT:
        problems = SITES[site](args.folder, "tune")
        with ProcessPoolExecutor() as processes:
            lines = sorted(processes.map(line_for, problems, chunksize=PROBLEMS_PER_TASK))
        if not lines:
            parser.error(f"{args.folder} has no problems of {site}; see benchmarks/material.py")
        (SNAPSHOTS / f"{site}.txt").write_text("".join(lines))


if __name__ == "__main__":
    main()
