"""What `judge test` was asked to do, and how it reports. `--watch` repeats one such request."""

import functools
import glob
import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from judge.cli import options
from judge.core.errors import InputError, JudgeError
from judge.core.files import write_text
from judge.core.model import Limits, Run, Verdict
from judge.core.values import frozen
from judge.execution.pool import Pool
from judge.judging.diagnosis.findings import case_of, with_diagnosis, with_failing_tests
from judge.judging.plan import Plan
from judge.judging.runner import CaseJudged, Dispatch, Event, events
from judge.judging.settings import Settings
from judge.judging.targets import plans_for_test
from judge.languages import pythons
from judge.problems import finding
from judge.report import console, run_tables, structured, text
from judge.training.finder import ContestFinder

# A report has a command for every failure, and these two read many folders.
_spec_for = functools.cache(pythons.spec_for)
_members_of = functools.cache(finding.members_of)


def _explaining_random_failures(plans: Sequence[Plan], news: Iterable[Event]) -> Iterator[Event]:
    """Where the stored cases pass and a random one fails, the generator may be the cause."""
    waiting = iter(plans)
    for event in news:
        yield event
        if isinstance(event, Run):
            problem = next(waiting).problem
            if event.failure and event.failure.name.startswith("random/"):
                from judge.authoring.scaffold import note_if_starter_generator

                note_if_starter_generator(problem)


def _remembering(plan: Plan, settings: Settings, news: Iterable[Event]) -> Iterator[Event]:
    for event in news:
        if isinstance(event, Run) and event.failure and event.failure.has_failed:
            from judge.judging.last_failure import remember_case

            remember_case(plan, settings, case_of(plan, event.failure), event.failure)
        yield event


@frozen
class TestRequest:
    problem: str | None
    files: tuple[str, ...]
    settings: Settings
    as_json: bool
    junit: Path | None
    csv: Path | None
    html: Path | None
    save: bool

    @property
    def finder(self) -> finding.Finder:
        return ContestFinder(raw=self.settings.raw)

    def plans(self, pool: Pool) -> list[Plan]:
        """A refusal goes into the JUnit file too, or CI would show the last run's, or none."""
        try:
            return plans_for_test(pool, self.problem, self.files, self.settings, self.finder)
        except (InputError, JudgeError) as error:
            if self.junit:
                subject = self.problem or "workspace"
                refused = Run(subject, "", "", Verdict.JE, (), Limits(), message=str(error))
                write_text(self.junit, structured.as_junit([refused]))
            raise

    def _arguments_for(self, run: Run) -> list[str]:
        if self.problem and finding.is_program(self.problem, self.settings.language):
            return [run.submission]
        in_contest = (each.path for each in _members_of(self.problem) if each.name == run.problem)
        problem = str(next(in_contest, self.problem or run.problem))
        is_one_of_several = run.submission.startswith("solutions/") and not self.problem
        if is_one_of_several and Path(run.submission).stem != run.problem:
            return [problem, run.submission]
        return [problem, run.submission] if self.files else [problem]

    def again(self, run: Run, name: str) -> str:
        """The command that repeats one case of a run, or with no `name`, all of it."""
        python = _spec_for(run.python) if run.python and self.settings.python else None
        words = self._arguments_for(run)
        random = self.settings.random if name.startswith("random/") else None
        only = {"case": (glob.escape(name),), "random": random} if name else {}
        return options.command_line("test", words, [], self.settings, python=python, **only)

    def events(
        self, pool: Pool, plans: Sequence[Plan], dispatch: Dispatch | None = None
    ) -> Iterator[Event]:
        """Run the plans. If the user's own program is judged alone, its failures are diagnosed."""
        news = events(pool, plans, console.progress, dispatch)
        news = self._announcing(news)
        if len(plans) == 1 and plans[0].explains:
            news = _remembering(plans[0], self.settings, with_diagnosis(pool, plans[0], news))
        if self.html:
            news = with_failing_tests(pool, plans, news)
        return _explaining_random_failures(plans, news)

    @property
    def _folders(self) -> list[str]:
        return [os.path.normpath(file) for file in self.files if os.path.isdir(file)]

    @property
    def _shows_events(self) -> bool:
        return not self.as_json and not self._folders

    def _announcing(self, news: Iterable[Event]) -> Iterator[Event]:
        """Print a failure's verdict at once, since the search for its cause may take seconds."""
        for event in news:
            if isinstance(event, CaseJudged) and event.is_first_failure and self._shows_events:
                console.say(text.verdict_line(event.run, event.result))
            yield event

    def _show(self, event: Event) -> None:
        if isinstance(event, Run):
            # An unchecked case is shown only now, once no later one has failed.
            is_shown = event.failure and event.failure.has_failed
            console.say(text.ending(event) if is_shown else text.run_report(event))
            return
        result = event.result
        has_talk = self.settings.transcript and result.transcript
        if event.is_first_failure:
            again = self.again(event.run, result.name)
            console.say("\n".join(text.details(result, again)))
        elif has_talk or (result.stderr and result.verdict == Verdict.AC):
            console.say("\n".join(text.failure(event.run, result)))

    def _show_summary(self, runs: list[Run], folders: list[str]) -> None:
        if self.as_json:
            return
        if folders:
            console.say(run_tables.grids(runs))
        if matrix := run_tables.matrix(runs):
            console.say("\n" + matrix)

    def _write_reports(self, runs: list[Run], folders: list[str]) -> None:
        if self.junit:
            write_text(self.junit, structured.as_junit(runs))
        if self.csv:
            write_text(self.csv, structured.as_csv(runs, folders))
        if self.html:
            from judge.report import html

            write_text(self.html, html.runs_page(runs, self.again))

    def report(self, news: Iterable[Event]) -> list[Run]:
        """Show the events as they come, and then the summary. A folder gets only the summary."""
        folders = self._folders
        shows_events = self._shows_events
        runs = []
        for event in news:
            if isinstance(event, Run):
                runs.append(event)
            if shows_events:
                self._show(event)
        self._show_summary(runs, folders)
        self._write_reports(runs, folders)
        return runs

    def finish(self, pool: Pool, plans: Sequence[Plan], runs: Sequence[Run]) -> None:
        """Save the failures if that was asked for. The JSON comes last, since it names them."""
        saved: list[Path | None] = []
        if self.save:
            from judge.cli.saving import save_failures

            saved += save_failures(pool, plans, runs, self.settings, is_shown=not self.as_json)
        if self.as_json:
            console.say(structured.as_json(runs, saved))
