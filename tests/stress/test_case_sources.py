"""What a source of cases learns from a search, which must not depend on the number of jobs."""

import math

from support import write

from judge.core.notes import no_progress
from judge.execution.pool import Pool
from judge.judging.plan import Plan
from judge.judging.settings import Settings, helper
from judge.stress.model import Candidate
from judge.stress.request import problem_for
from judge.stress.search.budget import Budget, Clock
from judge.stress.search.search import Search
from judge.stress.setup import build_tester
from judge.stress.sources.source import CaseSource


class Climber(CaseSource):
    """Each round starts from the greatest answer of the rounds before."""

    name = "the climber"

    def __init__(self):
        self.base = 0
        self.seen = []

    def begin(self, index):
        return Candidate(b"%d\n" % (self.base + index), index=index)

    def observe(self, trial):
        self.seen.append((trial.candidate.index, int(trial.candidate.answer)))

    def end_round(self, seconds):
        self.base = max(answer for _, answer in self.seen)


def climb(jobs):
    source = Settings().source("mine.py")
    plan = Plan(problem_for(None, source, raw=False), (), source, warm=True)
    climber = Climber()
    with Pool(jobs) as pool:
        tester = build_tester(pool, plan, helper("brute.py"))
        search = Search(tester, Budget(count=60), Clock(math.inf), no_progress)
        assert search.run("climbing", [climber], search.allowance()) is None
    return climber.seen


def test_a_source_sees_every_run_in_order_and_learns_between_rounds():
    write({"brute.py": "print(2 * int(input()))", "mine.py": "print(int(input()) << 1)"})
    bases = [0] * 10 + [18] * 30 + [114] * 20
    expected = [(index, 2 * (base + index)) for index, base in enumerate(bases)]
    assert climb(1) == climb(3) == expected
