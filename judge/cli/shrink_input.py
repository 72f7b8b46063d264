"""The INPUT of `judge shrink`: a case's name, `last`, a file, or a test as a site shows it."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from judge.cli import options
from judge.core import data
from judge.core.errors import InputError
from judge.core.problem import Problem
from judge.execution.pool import Pool
from judge.judging import last_failure
from judge.judging.named_case import case_named, why_no_input
from judge.judging.site_tests.whole_tests import SiteTest, site_test
from judge.problems.formats import plain
from judge.problems.formats.beside import SCRATCH_FILES
from judge.report import console
from judge.stress import last
from judge.stress.model import Candidate
from judge.stress.request import Request
from judge.stress.sources.known_case import candidate_for
from judge.stress.summary.outcome import Stress


def _answer_beside(path: Path, *, raw: bool) -> bytes | None:
    own = plain.classify(path.name)
    is_scratch = SCRATCH_FILES.fullmatch(path.name)  # Its output.txt is the program's own.
    if is_scratch or not own or own[1] != plain.INPUT:
        return None
    kinds = {name: plain.classify(name) for name in os.listdir(path.parent)}
    same_case = [name for name, kind in kinds.items() if kind and kind[0] == own[0]]
    found = plain.find_cases(path.parent, raw=raw, among=same_case)
    if not found or found[0].answer is None:
        return None
    return data.read(found[0].answer)


def _case_in_file(problem: Problem, file: str) -> str | None:
    for case in problem.cases:
        path = data.path_of(case.input)
        if path and path.samefile(file):
            return case.name
    return None


def named_case(pool: Pool, request: Request, word: str) -> Candidate | None:
    """Return the case that has this name or file, or the last failing input."""
    problem = request.problem
    if last_failure.is_meant(word, problem):
        return last.candidate_of(last_failure.named(request.source, problem))
    if word == "-":
        return None
    is_file = os.path.exists(word) and not os.path.isdir(word)
    name = _case_in_file(problem, word) if is_file else word
    if not name:
        return None
    if case := case_named(pool, problem, name):
        return candidate_for(pool, problem, case)
    raise InputError(why_no_input(problem, word))


def site_test_in(request: Request, words: Sequence[str], answer: bytes | None) -> SiteTest:
    *subject, file = words
    raw = request.settings.raw
    given = options.read_case_file(file, raw=raw)
    if answer is None and file != "-":
        answer = _answer_beside(Path(file), raw=raw)
    if raw:
        return SiteTest(given, answer)
    has_own = bool(request.problem.programs.accepted)
    has_reference = has_own or bool(request.scripts.reference)
    search = options.search_command(subject, request.scripts.reference, has_own_reference=has_own)
    test = site_test(
        request.problem,
        request.statement,
        given,
        answer,
        search=search,
        has_reference=has_reference,
    )
    if test.is_failure_lost and not test.failing:
        return test._replace(failing=f"the failure may lie beyond the cut; `{search}` looks for it")
    return test


def beside_site(outcome: Stress, test: SiteTest) -> Stress:
    """To pass what is left of a site's failing test is no AC."""
    remarks = list(filter(None, [test.kept, test.failing]))
    if outcome.failure:
        for remark in remarks if test.failing and not test.is_failure_lost else remarks[:1]:
            console.note(remark)
        return outcome
    if test.failing and not test.is_failure_lost:
        remarks.append("it passes here, so look for undefined behaviour with --debug")
    if not remarks:
        return outcome
    return replace(
        outcome, checked=False, not_checked="\n".join(filter(None, [outcome.not_checked, *remarks]))
    )
