"""judge test --watch"""

import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import NoReturn

import watchfiles

from judge.cli.test_request import TestRequest
from judge.core.errors import InputError, describe
from judge.core.model import Verdict
from judge.core.problem import programs_of
from judge.judging import targets
from judge.judging.plan import Plan
from judge.judging.runner import CaseJudged, Event
from judge.languages.library import find_library
from judge.languages.table import files_in, identify
from judge.problems import finding
from judge.report import console

POLL_MILLISECONDS = 500  # Some file systems send no events, so the files are also looked at.


def _failures_first(plan: Plan, failed: set[str]) -> Plan:
    return replace(plan, cases=tuple(sorted(plan.cases, key=lambda case: case.name not in failed)))


def _telling_early(news: Iterable[Event], failed: set[str]) -> Iterator[Event]:
    """Say at once whether the first of the last failures is repaired."""
    for index, event in enumerate(news):
        if index == 0 and isinstance(event, CaseJudged) and event.result.name in failed:
            console.note(f"{event.result.name} is {event.result.verdict}", "last failure")
        yield event


def _watched_paths(request: TestRequest) -> set[Path]:
    """The files and folders that the verdicts depend on."""
    paths = {Path(file) for file in request.files}
    members = finding.members_of(request.problem)
    asked = targets.targets(
        request.problem, members, request.files, request.settings, request.finder
    )
    for problem, sources in asked:
        for source in sources:
            library = find_library(source, identify(source))
            paths.add(source.path)
            paths.update(use.path for use in library.files)
        paths.add(problem.root)
        paths.update(checker.path for checker in programs_of(problem.judged_by))
        if problem.generator:
            paths.add(problem.generator.path)
        if problem.regression:
            paths.add(problem.regression)
    return {path.resolve() for path in paths}


def _modification_times(paths: set[Path], reports: set[Path]) -> dict[Path, int]:
    """Return when the files in `paths` changed, without the reports that the judge writes."""
    times = {}
    for path in paths:
        files = files_in(path) if path.is_dir() else [path]
        for file in files:
            if file not in reports and os.path.exists(file):
                times[file] = file.stat().st_mtime_ns
    return times


def _saves(paths: set[Path], reports: set[Path]) -> Iterator[None]:
    """Yields now, and after each change. Editors save by renaming, so folders are watched."""
    folders = {path if path.is_dir() else path.parent for path in paths}
    folders |= {file.parent for file in _modification_times(paths, reports)}
    present = [folder for folder in folders if folder.is_dir()]
    wakeups = watchfiles.watch(
        *present, recursive=False, rust_timeout=POLL_MILLISECONDS, yield_on_timeout=True
    )
    before = None
    for _ in wakeups:
        now = _modification_times(paths, reports)
        if now != before:
            before = now
            yield


def keep_judging(request: TestRequest) -> NoReturn:
    settings = request.settings
    failed: set[str] = set()
    paths = _watched_paths(request)
    reports = {path.resolve() for path in (request.junit, request.csv, request.html) if path}
    for _ in _saves(paths, reports):
        console.clear()
        try:
            with settings.pool() as pool:
                paths |= _watched_paths(request)  # An edit may have included another header.
                plans = request.plans(pool)
                plans = [_failures_first(plan, failed) for plan in plans]
                runs = request.report(_telling_early(request.events(pool, plans), failed))
                request.finish(pool, plans, runs)
            if results := [result for run in runs for result in run.cases]:
                failed = {result.name for result in results if result.verdict != Verdict.AC}
        except (InputError, OSError) as error:
            console.note(describe(error), "error")
        console.note("save a file to run again; Ctrl-C stops", "watching")
    raise KeyboardInterrupt
