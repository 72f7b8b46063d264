"""Count what each part of the search and the shrinker adds, on real wrong programs.

Each program is stressed once with every part. It is then stressed again without each part that made
its failing input or shrank it. Budgets are counts, so the machine need not be quiet.
"""

import argparse
import contextlib
import json
import multiprocessing
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from parts import SWITCHES, Counters
from prepared import WrongProgram, wrong_programs
from receiving import PROBLEM
from submissions import SITES

from judge import api
from judge.core.errors import JudgeError

MAX_RUNS = 3000  # About what the default budget gives a quick program on one core.
MAX_SECONDS = 40  # For the few programs that are slow on every input.
SHRINK_SECONDS = 10
HEADINGS = "part", "credited", "lost without", "runs", "calls", "bytes"


class Run(NamedTuple):
    is_caught: bool = False
    runs: int = 0
    calls: int = 0
    final_bytes: int = 0


class Measured(NamedTuple):
    name: str
    whole: Run
    without: dict[str, Run]


def _stress(program: WrongProgram, *, shrinks: bool) -> tuple[Run, set[str]]:
    counters = Counters()
    with counters.counting(), contextlib.chdir(program.workspace):
        try:
            outcome = api.run_stress(
                PROBLEM,
                program.source,
                reference=program.reference,
                python=program.python,
                seed=1,
                jobs=1,
                count=MAX_RUNS,
                seconds=MAX_SECONDS,
                shrink_seconds=SHRINK_SECONDS if shrinks else 0,
            )
        except JudgeError:
            return Run(), set()
    failure = outcome.failure
    if not failure or failure.verdict in ("JE", "CE"):
        return Run(runs=outcome.tried), set()
    # How far a time-out shrinks depends on the machine.
    is_timed = failure.verdict == "TLE"
    credited = {each for each in counters.credited if not (is_timed and each.startswith("pass"))}
    calls = counters.calls.total()
    run = Run(
        is_caught=True, runs=outcome.tried, calls=calls, final_bytes=len(failure.input or b"")
    )
    return run, credited


def measure(program: WrongProgram) -> Measured:
    whole, credited = _stress(program, shrinks=True)
    without = {}
    for part in sorted(credited & SWITCHES.keys()):
        with SWITCHES[part]():
            without[part], _ = _stress(program, shrinks=part.startswith("pass"))
    return Measured(program.name, whole, without)


def _totals(pairs: Sequence[tuple[Run, Run]], field: str) -> str:
    """Such as "40 / 52": the sums with the part and without it."""
    return " / ".join(str(sum(getattr(pair[side], field) for pair in pairs)) for side in (0, 1))


def rows(programs: Sequence[Measured]) -> Iterator[list[str]]:
    for part in SWITCHES:
        pairs = [(each.whole, each.without[part]) for each in programs if part in each.without]
        kept = [pair for pair in pairs if pair[1].is_caught]
        counts = [part, str(len(pairs)), str(len(pairs) - len(kept))]
        if part.startswith("pass"):
            yield [*counts, "", _totals(kept, "calls"), _totals(kept, "final_bytes")]
        else:
            yield [*counts, _totals(kept, "runs"), "", ""]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("material", type=Path)
    parser.add_argument("kept", type=Path, help="a folder for the programs' workspaces")
    parser.add_argument("--site", choices=SITES, action="append", required=True)
    parser.add_argument("--count", type=int, default=50, help="programs of each site")
    parser.add_argument("--parallel", type=int, default=2)
    parser.add_argument("--out", type=argparse.FileType("w"), help="a line of JSON for each")
    args = parser.parse_args()
    sites = (wrong_programs(args.material, site, "tune", args.kept) for site in args.site)
    programs = (program for site in sites for program in islice(site, args.count))
    measured = []
    with multiprocessing.Pool(args.parallel) as pool:
        for each in pool.imap_unordered(measure, programs):
            measured.append(each)
            if args.out:
                print(json.dumps(each), file=args.out, flush=True)
    caught = [each.whole for each in measured if each.whole.is_caught]
    print(f"{len(caught)} of {len(measured)} caught, in {sum(each.runs for each in caught)} runs")
    for row in HEADINGS, ["---"] * len(HEADINGS), *rows(measured):
        print(f"| {' | '.join(row)} |")


if __name__ == "__main__":
    main()
