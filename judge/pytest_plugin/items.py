"""A workspace as pytest items: one for each solution, case and interpreter."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import click
import pytest

from judge.core.errors import InputError
from judge.core.model import Verdict
from judge.core.notes import send_to
from judge.core.problem import BuildOptions, Source
from judge.execution.pool import Pool
from judge.judging.case_selection import prepare_problem
from judge.judging.plan import Plan, for_each_python
from judge.judging.runner import run_all
from judge.judging.settings import Settings
from judge.languages import pythons
from judge.languages.table import identify
from judge.problems.formats import workspace
from judge.problems.formats.loading import with_notice
from judge.report import text


class Plugin:
    def __init__(self, config: pytest.Config) -> None:
        self.notes: list[str] = []
        send_to(self.notes.append)
        self.pool = Pool(1)
        config.add_cleanup(self.pool.close)
        try:
            chosen = config.getoption("judge_python") or config.getini("judge_python")
            self.pythons = pythons.choose(chosen or None)
        except InputError as error:
            raise pytest.UsageError(str(error)) from None

    def pytest_ignore_collect(self, collection_path: Path) -> bool | None:
        """A wrong program called test_x.py is no test module."""
        is_data = (
            collection_path.name == "submissions" and collection_path.parents[1].name == "testdata"
        )
        return is_data or None

    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> "Solution | None":
        if workspace.is_solution(file_path):
            return Solution.from_parent(parent, path=file_path, plugin=self)
        return None

    @pytest.hookimpl(tryfirst=True)
    def pytest_pycollect_makemodule(self, module_path: Path, parent: pytest.Collector) -> Any:
        """A solution that is named on the command line must not be imported: it would run."""
        if workspace.is_solution(module_path):
            return NotAModule.from_parent(parent, path=module_path)
        return None

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        for note in dict.fromkeys(self.notes):
            terminalreporter.line(f"judge: {note}")


class NotAModule(pytest.File):
    def collect(self) -> list[pytest.Item]:
        return []


class Solution(pytest.File):
    def __init__(self, plugin: Plugin, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.plugin = plugin

    def collect(self) -> Iterator[pytest.Collector]:
        pool = self.plugin.pool
        source = Source(
            self.path, f"solutions/{self.path.name}", options=BuildOptions(library="own")
        )
        try:
            folder = self.path.parents[1] / "testdata" / self.path.stem
            problem, cases = prepare_problem(
                pool, with_notice(workspace.load(folder, raw=False)), Settings()
            )
        except InputError as error:
            raise self.CollectError(str(error)) from None
        for plan in for_each_python([Plan(problem, cases, source)], self.plugin.pythons):
            name = plan.python.label.replace(" ", "-") if plan.python else identify(source).id
            yield Runtime.from_parent(self, name=name, pool=pool, plan=plan)


class Runtime(pytest.Collector):
    def __init__(self, pool: Pool, plan: Plan, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.pool = pool
        self.plan = plan

    def collect(self) -> Iterator[pytest.Item]:
        for case in self.plan.cases:
            one = replace(self.plan, cases=(case,))
            yield CaseItem.from_parent(self, name=case.name, pool=self.pool, plan=one)


class CaseItem(pytest.Item):
    def __init__(self, pool: Pool, plan: Plan, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.pool = pool
        self.plan = plan

    def runtest(self) -> None:
        (run,) = run_all(self.pool, [self.plan])
        if run.verdict != Verdict.AC:
            pytest.fail(click.unstyle(text.run_report(run)), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"{self.path.name} {self.name}"
