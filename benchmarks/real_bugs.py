"""Measure `judge stress` on real wrong submissions. material.py says what FOLDER holds.

The judge gets the problem through `judge listen`, its statement, and another author's solution.
A catch counts only if the author's own fix passes the shown input. A jury's submission has no fix,
so there the validators must accept the input, and the accepted solution must pass it.
"""

import argparse
import json
import shlex
import statistics
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import asdict
from pathlib import Path

import jury
from material import SPLITS
from submissions import SITES
from trial import Outcome, Protocol, Record, run_trial

PRINTED_CHARACTERS = 60  # Of an input. The file of --out has more.


def line_for(record: Record) -> str:
    verdict = record.verdict + ("?" if record.verdict and not record.is_certain else "")
    words = [f"{record.outcome:8}", record.name, "many" if record.has_many_answers else "", verdict]
    words += [record.oracle, record.family, record.legal_by]
    if record.outcome != Outcome.LEFT_OUT:
        words.append(f"{record.seconds:.1f} s, {record.tried} cases")
    if record.input_bytes:
        words.append(f"{record.input_bytes} bytes: {record.input_start[:PRINTED_CHARACTERS]!r}")
    words.append(record.why)
    return "  ".join(filter(None, words))


def measured(records: Sequence[Record]) -> list[Record]:
    return [record for record in records if record.outcome != Outcome.LEFT_OUT]


def totals(records: Sequence[Record]) -> Iterator[str]:
    runs = measured(records)
    for outcome, count in Counter(record.outcome for record in runs).most_common():
        yield f"{outcome}: {count} of {len(runs)} ({count / len(runs):.1%})"
    many = [record for record in runs if record.has_many_answers]
    for outcome, count in Counter(record.outcome for record in many).most_common():
        yield f"with several right answers, {outcome}: {count} of {len(many)}"
    for outcome, count in Counter(each.outcome for each in runs if each.is_certain).most_common():
        yield f"certain, {outcome}: {count}"
    if catches := [record for record in runs if record.outcome == Outcome.CAUGHT]:
        verdicts = Counter(record.verdict for record in catches).most_common()
        yield "catches by verdict: " + ", ".join(f"{word} {count}" for word, count in verdicts)
        median = statistics.median(record.seconds for record in catches)
        yield f"median time to a catch, with shrinking: {median:.1f} s"
    reasons = Counter(record.why for record in records if record.outcome == Outcome.LEFT_OUT)
    for why, count in reasons.most_common():
        yield f"left out, {why}: {count}"


def earlier_records(out: Path | None) -> dict[str, Record]:
    lines = out.read_text().splitlines() if out and out.exists() else []
    records = [Record(**json.loads(line)) for line in lines]
    return {record.name: record for record in records}


def run_all(args: argparse.Namespace, protocol: Protocol) -> list[Record]:
    """Takes submissions in their random order, until --count of them have been measured."""
    earlier = earlier_records(args.out)
    records: list[Record] = []
    running: set[Future[Record]] = set()

    def collect() -> None:
        for future in wait(running, return_when=FIRST_COMPLETED).done:
            running.remove(future)
            record = future.result()
            records.append(record)
            print(line_for(record), flush=True)
            if args.out:
                with args.out.open("a") as file:
                    print(json.dumps(asdict(record)), file=file)

    def wanted() -> int:
        return int(args.count) - len(measured(records))

    with ThreadPoolExecutor(args.parallel) as threads:
        for submission in SITES[args.site](args.folder.resolve(), args.split):
            if args.only and not submission.name.startswith(tuple(args.only)):
                continue
            while running and len(running) >= min(args.parallel, wanted()):
                collect()
            if wanted() <= 0:
                break
            if submission.name in earlier:
                records.append(earlier[submission.name])
            else:
                running.add(threads.submit(run_trial, submission, protocol, args.keep))
        while running:
            collect()
    return records


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--site", choices=SITES, required=True)
    parser.add_argument("--split", choices=SPLITS, default="tune")
    parser.add_argument("--count", type=int, default=200, help="runs, beyond those left out")
    parser.add_argument("--fixes", action="store_true", help="run the fixes, for false alarms")
    parser.add_argument("--no-reference", action="store_true", help="give the judge none")
    parser.add_argument("--judge", type=shlex.split, default=jury.JUDGE, metavar="COMMAND")
    parser.add_argument("--shrink-seconds", type=float, default=2, metavar="S")
    parser.add_argument("--parallel", type=int, default=1, metavar="N", help="each with -j 1")
    parser.add_argument("--out", type=Path, metavar="FILE.jsonl", help="add to it, and resume")
    parser.add_argument("--only", nargs="+", metavar="NAME", help="the starts of names to run")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="keep each run's files here")
    args = parser.parse_args()
    if args.fixes and args.site == "jury":
        parser.error("a jury's submissions have no fixes")
    if args.site == "mokav" and args.split != "report":
        parser.error("Mokav's pairs are not for tuning; give --split report")
    options = [f"--shrink-seconds={args.shrink_seconds:g}"]
    if args.parallel > 1:
        options.append("-j1")
    runs_fixes = args.fixes or args.site == "cpp-pairs"
    records = run_all(args, Protocol(args.judge, options, runs_fixes, not args.no_reference))
    if not records:
        parser.error(f"{args.folder} has no such submissions; see benchmarks/material.py")
    print("", *totals(records), sep="\n")


if __name__ == "__main__":
    main()
