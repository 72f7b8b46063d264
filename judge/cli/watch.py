"""judge test --watch"""

import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

import watchfiles

from judge import suite
from judge.cli import options
from judge.errors import InputError, describe
from judge.execution.pool import Pool
from judge.job import Job, judge_job
from judge.languages.table import files_in
from judge.model import Result, Verdict
from judge.report import console
from judge.runner import Plan

if TYPE_CHECKING:
    from judge.cli.test import Request


def _failures_first(plan: Plan, failed: set[str]) -> Plan:
    cases = sorted(plan.problem.cases, key=lambda case: case.name not in failed)
    return replace(plan, problem=replace(plan.problem, cases=tuple(cases)))


def _telling_early(pool: Pool, failed: set[str], jobs: Iterable[Job]) -> Iterator[Result]:
    """Give the news of the first of the last failures, without waiting for the other cases."""
    for index, result in enumerate(pool.map(judge_job, jobs)):
        if index == 0 and result.name in failed:
            console.note(f"{result.name} is {result.verdict}", "last failure")
        yield result


def _inputs(plans: list[Plan], files: Iterable[str]) -> set[Path]:
    paths = {Path(file) for file in files} | {plan.source.path for plan in plans}
    for problem in (plan.problem for plan in plans):
        paths |= {problem.root, *(checker.path for checker in problem.checkers)}
        paths |= set(filter(None, [problem.generator, problem.regression]))
    return {path.resolve() for path in paths}


def _state(paths: set[Path], reports: set[Path]) -> dict[Path, int]:
    files = [file for path in paths for file in (files_in(path) if path.is_dir() else [path])]
    return {f: f.stat().st_mtime_ns for f in files if f not in reports and os.path.exists(f)}


def _saves(paths: set[Path], reports: set[Path]) -> Iterator[None]:
    """Yields now, and after each change. Editors save by renaming, so folders are watched."""
    folders = {p if p.is_dir() else p.parent for p in paths}
    folders |= {file.parent for file in _state(paths, reports)}
    before = None
    present = [folder for folder in folders if folder.is_dir()]
    for _ in watchfiles.watch(*present, recursive=False, rust_timeout=500, yield_on_timeout=True):
        if (now := _state(paths, reports)) != before:
            before = now
            yield


def keep_judging(request: "Request") -> NoReturn:
    settings, failed = request.settings, set[str]()
    with Pool(settings.jobs, settings.sandbox) as pool:
        paths = _inputs(suite.plan(pool, request.problem, request.files, settings), request.files)
    reports = {path.resolve() for path in (request.junit, request.csv, request.html) if path}
    for _ in _saves(paths, reports):
        try:
            with options.pool_for(settings) as pool:
                plans = suite.plan(pool, request.problem, request.files, settings)
                plans = [_failures_first(plan, failed) for plan in plans]
                runs = request.judge(pool, plans, partial(_telling_early, pool, failed))
            if results := [result for run in runs for result in run.cases]:
                failed = {result.name for result in results if result.verdict != Verdict.AC}
        except (InputError, OSError) as error:
            console.note(describe(error), "error")
        console.note("save a file to run again; Ctrl-C stops", "watching")
    raise KeyboardInterrupt
