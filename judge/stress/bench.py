"""The pieces of one stress run, built: a source of cases, an oracle, and the program on trial."""

from dataclasses import dataclass, replace

from judge.errors import InputError
from judge.execution.pool import Pool, Worker
from judge.generation import generator_of
from judge.invoke import Invocation, breakdown
from judge.job import Job, cold, judge_once, run_on
from judge.languages.build import build_helper
from judge.model import Case, Result, Source, Verdict, helper_limits
from judge.runner import Plan, build_solution, rules_for
from judge.stress.origins import Draft, ModuleOrigin, ScriptOrigin
from judge.validation import Validator


@dataclass(frozen=True)
class Trial:
    draft: Draft  # With its answer, unless the reference failed.
    result: Result


class Bench:
    def __init__(
        self, pool: Pool, plan: Plan, generator: Source | None, reference: Source | None, seed: int
    ) -> None:
        problem, self.pool = plan.problem, pool
        self.origin: ModuleOrigin | ScriptOrigin
        if generator:
            built = pool.call(lambda worker, s: build_helper(worker, s, "generator"), generator)
            self.origin = ScriptOrigin(
                pool, Invocation(built, helper_limits(), warm=plan.warm), seed
            )
        else:
            self.origin = ModuleOrigin(generator_of(problem), seed)
        self.trusts_generator = not reference and not generator
        reference = None if problem.interactive else reference or problem.reference
        if generator and not reference and not problem.checkers:
            raise InputError("the generated cases need answers: give --reference FILE")
        self.reference = None
        if reference:
            source = replace(reference, include=problem.include)
            built = pool.call(lambda worker, s: build_helper(worker, s, "reference"), source)
            patience = helper_limits(max(10, 5 * problem.limits.cpu_seconds))
            self.reference = Invocation(built, patience, warm=plan.warm)
        self.validator = Validator(pool, problem)
        rules = replace(pool.call(rules_for, problem), warm=plan.warm, transcript=plan.transcript)
        # A package's flags belong to its cases, so borrow those of the last.
        self.template = (
            replace(problem.cases[-1], files=()) if problem.cases else Case("", b"", b"")
        )
        self.job = Job(pool.call(build_solution, plan), rules, self.template)

    def case(self, draft: Draft) -> Case:
        return replace(self.template, name="stress", input=draft.input, answer=draft.answer)

    def answered(self, worker: Worker, draft: Draft) -> Draft:
        if draft.fault or (draft.answer is not None and self.trusts_generator):
            return draft
        if not self.reference:
            return replace(draft, answer=b"")
        with run_on(worker, self.reference, self.job.rules, self.case(draft)) as done:
            if done.usage.status or done.usage.stopped:
                why = breakdown("reference", self.reference, done.usage)
                return replace(draft, answer=None, fault=why)
            return replace(draft, answer=done.stdout.read())

    def judge(self, worker: Worker, draft: Draft, warm: bool = True) -> Trial:
        """Judge the program on a draft that has its answer."""
        if draft.fault:
            return Trial(
                draft, Result("stress", Verdict.JE, message=draft.fault, input=draft.input)
            )
        job = replace(self.job, case=self.case(draft))
        return Trial(draft, judge_once(worker, job if warm else cold(job)))

    def trial(self, worker: Worker, draft: Draft) -> Trial:
        return self.judge(worker, self.answered(worker, draft))

    def cold_trial(self, draft: Draft) -> Trial:
        return self.pool.call(lambda worker, d: self.judge(worker, d, warm=False), draft)

    def objection(self, draft: Draft) -> str | None:
        return self.validator.objection(self.case(draft))
