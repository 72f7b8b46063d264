"""judge verify"""

from dataclasses import dataclass, field
from typing import Any

import click

from judge.authoring import scaffold
from judge.authoring.strength.model import Strength
from judge.authoring.verify import Finding, verify_among_many, verify_problem
from judge.cli import JUDGE_FAILED, REJECTED, options
from judge.core.model import Verdict
from judge.judging import targets
from judge.judging.settings import Settings
from judge.problems import finding
from judge.report import console, structured, text


@dataclass
class _Report:
    """Each entry has the id of its problem."""

    checks: list[tuple[str, Finding]] = field(default_factory=list)
    strength: list[tuple[str, Strength]] = field(default_factory=list)

    def add(self, problem: str, entry: Finding | Strength) -> None:
        if isinstance(entry, Finding):
            self.checks.append((problem, entry))
        else:
            self.strength.append((problem, entry))

    def failed(self, problem: str | None = None) -> list[Finding]:
        return [check for name, check in self.checks if not check.ok and problem in (None, name)]

    def as_json(self) -> str:
        checks = [
            {
                "problem": name,
                "subject": check.subject,
                "ok": check.ok,
                "detail": check.detail,
                "verdict": check.run and check.run.verdict,
            }
            for name, check in self.checks
        ]
        strength = [
            {"problem": name, "subject": each.subject, "weak": each.is_weak, "detail": each.detail}
            for name, each in self.strength
        ]
        return structured.document(checks=checks, strength=strength)

    def summary(self) -> str:
        held = len(self.checks) - len(self.failed())
        words = f"{held} of {text.count(len(self.checks), 'check')} hold"
        weak = sum(each.is_weak for _, each in self.strength)
        return f"{words}; the tests have {text.count(weak, 'weak point')}" if weak else words

    def exit_status(self) -> int:
        failed = self.failed()
        of_runs = options.exit_status(check.run for check in failed if check.run)
        if of_runs == JUDGE_FAILED or any(check.is_judge_error for check in failed):
            return JUDGE_FAILED
        return REJECTED if failed else 0


def _word_for(entry: Finding | Strength) -> str:
    if isinstance(entry, Strength) and entry.is_weak:
        return console.coloured("weak")
    if isinstance(entry, Finding) and not entry.ok:
        return console.coloured("FAIL")
    return console.coloured("ok", "ok  ")


def _show(problem: str, entry: Finding | Strength) -> None:
    words = map(text.name, (problem, entry.subject, entry.detail))
    console.say("  ".join([_word_for(entry), *words]))
    run = entry.run if isinstance(entry, Finding) and not entry.ok else None
    if run and run.verdict != Verdict.AC:
        console.say("\n".join("      " + line for line in text.run_report(run).split("\n")))


@click.command()
@options.problem(required=False)
@options.shared(
    "python", "random", "seed", "jobs", "time_limit", "memory_limit", "raw", "sandbox", "warm"
)
@click.option("--all-cases", is_flag=True, help="Go on after a program has shown its verdict.")
@options.as_json
def verify(problem: str | None, *, as_json: bool, all_cases: bool, **chosen: Any) -> int:
    """Check that data is legal, references pass and wrong programs fail.

    It also says how strong the tests are. Weak ones do not fail it.
    """
    settings = Settings(**chosen)
    report = _Report()
    with settings.pool() as pool:
        members = finding.members_of(problem)
        check = verify_among_many if members or problem is None else verify_problem
        for target in targets.own_targets(problem, members, finding.Finder(raw=settings.raw)):
            name = target.problem.id
            for entry in check(pool, target, settings, console.progress, all_cases=all_cases):
                report.add(name, entry)
                if not as_json:
                    _show(name, entry)
            if report.failed(name):
                scaffold.note_if_starter_generator(target.problem)
    console.say(report.as_json() if as_json else report.summary())
    return report.exit_status()
