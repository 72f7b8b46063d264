"""judge generate, validate, verify and export"""

from pathlib import Path
from typing import Any

import click

from judge import data, formats, suite
from judge.cli import JUDGE_FAILED, REJECTED, options
from judge.errors import InputError, JudgeError
from judge.generation import generator_of
from judge.languages import pythons
from judge.model import MIB, Case, Edited, Verdict
from judge.report import console, machine, text
from judge.settings import MOST_RANDOM, Settings, prepared
from judge.validation import Validator
from judge.verify import Finding
from judge.verify import verify as findings_of

FOLDER = click.Path(file_okay=False, path_type=Path)
MOST_INPUT_MIB = 256


@click.command()
@options.problem()
@click.option(
    "--count", type=click.IntRange(1, MOST_RANDOM), default=20, metavar="N", help="How many."
)
@click.option("--seed", type=int, default=0, metavar="S", help="One seed, always the same bytes.")
@click.option("--out", type=FOLDER, required=True, help="Where NAME.in and NAME.ans go.")
def generate(problem: str, count: int, seed: int, out: Path) -> None:
    """Write generated cases to a folder."""
    generator = generator_of(formats.load(problem))
    for index in range(count):
        case = generator.case(seed, index)
        if case.answer is None:
            raise JudgeError(case.fault)
        for suffix, content in (".in", case.input), (".ans", case.answer):
            path = out / f"random-{seed}-{index}{suffix}"
            if path.exists() and path.read_bytes() != content:
                raise InputError(f"{path} exists and holds something else; choose another --out")
            data.write(content, path)
        console.progress("generating", index + 1, count)
    console.say(f"wrote {text.count(count, 'case')} to {text.name(str(out))}")


@click.command()
@options.problem()
@click.argument(
    "files", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False, allow_dash=True)
)
@options.shared("raw", "sandbox")
def validate(problem: str, files: tuple[str, ...], **chosen: Any) -> int:
    """Say whether files are legal inputs of a problem."""
    settings, status = Settings(**chosen), 0
    found = formats.load(problem, settings.raw)
    flags = found.cases[-1].validator_args if found.cases else ()
    with options.pool_for(settings) as pool:
        validator = Validator(pool, found)
        if not validator.exists:
            raise InputError(f"{found.id} has no input validator that runs here")
        for file in files:
            with click.open_file(file, "rb") as stream:
                content = stream.read(MOST_INPUT_MIB * MIB + 1)
            if len(content) > MOST_INPUT_MIB * MIB:
                raise InputError(
                    f"{file}: larger than {MOST_INPUT_MIB} MiB, the limit for an input"
                )
            if (
                not settings.raw
                and Path(file).is_file()
                and isinstance(saved := data.as_saved(Path(file)), Edited)
            ):
                console.note(f"{file}: {formats.EDITED}, read as clean text; --raw keeps the bytes")
                content = data.read(saved)
            why = validator.objection(Case(file, content, None, validator_args=flags))
            word = console.painted("illegal" if why else "ok")
            console.say(f"{word}  {text.name(file)}" + (f"  {text.name(why)}" if why else ""))
            status = REJECTED if why else status
    return status


def _show(problem: str, finding: Finding) -> None:
    word = console.painted("ok", "ok  ") if finding.ok else console.painted("FAIL")
    console.say(
        f"{word}  {text.name(problem)}  {text.name(finding.subject)}  {text.name(finding.detail)}"
    )
    if not finding.ok and finding.run and finding.run.verdict != Verdict.AC:
        console.say("\n".join("      " + line for line in text.run_report(finding.run).split("\n")))


@click.command()
@options.problem(required=False)
@options.shared(
    "python", "random", "seed", "jobs", "time_limit", "memory_limit", "raw", "sandbox", "warm"
)
@options.as_json
def verify(problem: str | None, as_json: bool, **chosen: Any) -> int:
    """Check that data is legal, references pass and wrong programs fail."""
    settings, found = Settings(**chosen), list[tuple[str, Finding]]()
    problems, interpreters = suite.problems_for(problem, settings), pythons.choose(settings.python)
    with options.pool_for(settings) as pool:
        for each in problems:
            for note in each.skipped:
                console.note(note)
            ready = prepared(pool, each, settings)
            for finding in findings_of(pool, ready, interpreters, settings.warm, console.progress):
                found.append((each.id, finding))
                if not as_json:
                    _show(each.id, finding)
    failed = [finding for _, finding in found if not finding.ok]
    if as_json:
        rows = [
            {
                "problem": name,
                "subject": f.subject,
                "ok": f.ok,
                "detail": f.detail,
                "verdict": f.run and f.run.verdict,
            }
            for name, f in found
        ]
        console.say(machine.document(checks=rows))
    else:
        console.say(f"{len(found) - len(failed)} of {text.count(len(found), 'check')} hold")
    if options.exit_status(f.run for f in failed if f.run) == JUDGE_FAILED:
        return JUDGE_FAILED
    return REJECTED if failed else 0


@click.command()
@options.problem()
@click.option("--format", "version", type=click.Choice(["legacy", "2025-09"]), default="2025-09")
@click.option("--out", type=FOLDER, required=True, help="The package's folder: new, or empty.")
@options.shared("random", "seed")
def export(problem: str, version: str, out: Path, **chosen: Any) -> None:
    """Write a problem as a package for Kattis or DOMjudge."""
    from judge.formats.export import write_package

    settings = Settings(**chosen)
    with options.pool_for(settings) as pool:
        ready = prepared(pool, formats.load(problem), settings)
        write_package(ready, version, out, console.note)
    console.say(
        f"wrote {ready.id} to {text.name(str(out))}, with {text.count(len(ready.cases), 'case')}"
    )
