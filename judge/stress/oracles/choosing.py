"""Which oracles judge a program's output."""

from dataclasses import replace

from judge.core.problem import Checkers
from judge.execution.pool import Pool
from judge.judging.job import Job
from judge.problems.statement.terms import Terms
from judge.shapes.outputs.model import AnswerCount
from judge.stress.legality import Legality
from judge.stress.oracles.answer import AnswerOracle
from judge.stress.oracles.by_shape import FixedPartOracle, OutputRuleOracle
from judge.stress.oracles.checker import CheckerOracle, InteractorOracle
from judge.stress.oracles.itself import MANY_ANSWERS, ItselfOracle, tried_on_samples
from judge.stress.oracles.oracle import Oracle
from judge.stress.oracles.run import RunOracle, ThreadOracle
from judge.stress.program import ProgramOnTrial


def _by_terms(job: Job, terms: Terms) -> list[Oracle]:
    shape = terms.shape
    oracles: list[Oracle] = []
    if shape and terms.has_many_answers:
        oracles.append(FixedPartOracle(shape, terms.comparison))
    else:
        oracles.append(
            AnswerOracle(
                terms.comparison,
                job.case,
                job.rules.files.output,
                has_stated_tolerance=terms.has_stated_tolerance,
                doubted_shape=shape if terms.answers is AnswerCount.PERHAPS_MANY else None,
            )
        )
    if shape and not shape.doubt:
        oracles.append(OutputRuleOracle(shape))
    return oracles


def oracles_for(job: Job, terms: Terms | None, *, needs_answers: bool) -> tuple[Oracle, ...]:
    """Return them in the order in which they are asked. With `terms`, there is no checker."""
    judged_by = job.rules.judged_by
    of_output: list[Oracle] = [InteractorOracle()]
    if terms:
        of_output = _by_terms(job, terms)
    elif isinstance(judged_by, Checkers) and job.rules.passes == 1:
        of_output = [CheckerOracle(judged_by, job.case, needs_answers, job.shown_to_checker)]
    return RunOracle(), *of_output, ThreadOracle()


def itself_oracle(
    pool: Pool, program: ProgramOnTrial, terms: Terms, legality: Legality
) -> ItselfOracle | None:
    """Return None unless the problem's inputs are series of tests."""
    shape = legality.own_shape
    if not shape:
        return None
    by_words = terms._replace(comparison=replace(terms.comparison, spaces="tokens"))
    job = replace(program.job, case=replace(program.job.case, comparison=None))
    doubt = MANY_ANSWERS if terms.has_many_answers else ""
    oracle = ItselfOracle(program, shape, _by_terms(job, by_words)[0], doubt)
    return tried_on_samples(pool, oracle, legality.samples)
