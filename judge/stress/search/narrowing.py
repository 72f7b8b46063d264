"""Cutting a failing pack of tests down to the test that fails."""

from bisect import bisect_right
from dataclasses import replace

from judge.core.model import Verdict
from judge.judging.diagnosis.answer_parts import part_starts
from judge.shapes.inputs.multitest import Tests, tests_in
from judge.shapes.inputs.parser import Text
from judge.shapes.outputs.model import OutputShape
from judge.stress.model import Candidate, Trial
from judge.stress.tester import Tester

# While a pack that timed out is halved, so much of the time limit shows which half is slow.
SHARE_OF_TIME_LIMIT = 0.1
MIN_SECONDS = 0.1


def differing_test(trial: Trial, tests: Tests, shape: OutputShape | None) -> int | None:
    """Return the index of the test in whose answer the output first differs, if that is plain."""
    place = trial.result.difference
    answer = trial.candidate.answer
    if not place or not place.expected_line or not answer:
        return None
    starts = part_starts(tests, answer.splitlines(keepends=True), shape)
    return min(bisect_right(starts, place.expected_line - 1), tests.count) - 1 if starts else None


def _part(pack: Candidate, tests: Tests, part: range) -> Candidate:
    return Candidate(
        tests.input(part.start, part.stop),
        index=pack.index,
        provenance=pack.provenance,
        shape=pack.shape,
        tests=len(part),
        largest_test=pack.largest_test,
    )


def _trial(tester: Tester, candidate: Candidate) -> Trial:
    return tester.pool.call(tester.trial, candidate)


def _halved(tester: Tester, failure: Trial, tests: Tests) -> Trial:
    """Keep a half that fails, for as long as one does."""
    left = range(tests.count)
    while middle := len(left) // 2:
        for half in left[:middle], left[middle:]:
            trial = _trial(tester, _part(failure.candidate, tests, half))
            if trial.is_failure:
                failure = trial
                left = half
                break
        else:
            break
    return failure


def _halved_after_time_out(tester: Tester, failure: Trial, tests: Tests) -> Trial:
    seconds = max(MIN_SECONDS, SHARE_OF_TIME_LIMIT * tester.time_limit)
    hurried = replace(tester, program=tester.program.with_time_limit(seconds))
    slow = _halved(hurried, failure, tests)
    if slow is failure:
        return failure
    in_full_time = _trial(tester, slow.candidate)
    return in_full_time if in_full_time.is_failure else failure


def narrowed(tester: Tester, failure: Trial) -> Trial:
    """Return the failure or JE of a part of the pack, or else the same one."""
    pack = failure.candidate
    tests = tests_in(pack.shape.top, Text(pack.input)) if pack.is_pack and pack.shape else None
    if not tests:
        return failure
    if failure.result.verdict == Verdict.TLE:
        return _halved_after_time_out(tester, failure, tests)
    index = differing_test(failure, tests, tester.output_shape)
    if index is not None:
        alone = _trial(tester, _part(pack, tests, range(index, index + 1)))
        if alone.is_failure:
            return alone
    return _halved(tester, failure, tests)
