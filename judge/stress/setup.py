"""Building the programs of one stress run, and putting them together as a tester."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from judge.core.model import Comparison, Tool
from judge.core.problem import Checkers, Problem, Source
from judge.execution.pool import Pool
from judge.judging.job import Job, Rules
from judge.judging.plan import Plan, build_solution, rules_for, with_own_limits
from judge.judging.reference import Reference, like_stored
from judge.judging.validation import Validator
from judge.problems.statement.first_reading import note_once
from judge.problems.statement.givens import givens_of
from judge.problems.statement.terms import Terms, terms_by
from judge.problems.statement.text import Statement
from judge.stress.legality import Legality
from judge.stress.oracles.answers import Answers, ReferenceAnswers
from judge.stress.oracles.checker import reads_answer
from judge.stress.oracles.choosing import itself_oracle, oracles_for
from judge.stress.oracles.usual_answers import UsualAnswers
from judge.stress.program import ProgramOnTrial, can_batch
from judge.stress.tester import Tester

if TYPE_CHECKING:
    from judge.statements.reading import Reading


def _answers_from(
    pool: Pool,
    source: Source,
    legality: Legality,
    rules: Rules,
    *,
    trusts_generator: bool,
    python: Tool | None = None,
) -> Answers:
    problem = legality.problem
    reference = Reference(pool, problem, source, warm=rules.warm, python=python)
    usual = None if legality.is_sure else UsualAnswers(problem.cases, legality.unread)
    return ReferenceAnswers(
        pool,
        problem,
        source,
        reference,
        usual,
        trusts_generator=trusts_generator,
        in_batches=can_batch(rules),
    )


def _terms(
    problem: Problem, statement: Statement | None, reading: "Reading | None"
) -> Terms | None:
    if not isinstance(problem.judged_by, Comparison):
        return None
    terms = terms_by(givens_of(problem, statement), problem.judged_by, reading)
    if statement and terms.has_stated_tolerance:
        note_once(problem, statement, "real numbers are compared with the statement's tolerance")
    return terms


def build_tester(
    pool: Pool,
    plan: Plan,
    reference: Source | None,
    statement: Statement | None = None,
    reading: "Reading | None" = None,
    *,
    has_generator: bool = False,
    trusts_generator: bool = False,
) -> Tester:
    """With `trusts_generator`, its inputs keep the answers that they come with."""
    plan = with_own_limits(plan)
    problem = plan.problem
    legality = Legality(problem, Validator(pool, problem), reading, has_generator)
    rules = pool.call(rules_for, problem)
    rules = replace(rules, warm=plan.warm, transcript=plan.transcript, records_last_words=True)
    answers = Answers(trusts_generator=trusts_generator)
    if reference:
        answers = _answers_from(pool, reference, legality, rules, trusts_generator=trusts_generator)
    needs_answers = not problem.interactive
    if isinstance(rules.judged_by, Checkers) and not reference and not trusts_generator:
        needs_answers = pool.call(partial(reads_answer, rules.judged_by), problem)
    job = Job(pool.call(build_solution, plan), rules, like_stored(problem, "stress"))
    program = ProgramOnTrial(pool, job, needs_answers=needs_answers)
    terms = _terms(problem, statement, reading)
    oracles = oracles_for(job, terms, needs_answers=needs_answers)
    has_answers = reference or trusts_generator
    if terms and not has_answers and (itself := itself_oracle(pool, program, terms, legality)):
        oracles += (itself,)
    return Tester(pool, program, answers, oracles, legality, terms=terms)


def with_reference_under(python: Tool | None, reference: Source, tester: Tester) -> Tester:
    """Return the same tester, with its reference run by another interpreter."""
    answers = _answers_from(
        tester.pool,
        reference,
        tester.legality,
        tester.program.job.rules,
        trusts_generator=tester.answers.trusts_generator,
        python=python,
    )
    return replace(tester, answers=answers)
