"""A case that `judge test` runs, as an input to shrink."""

from judge.core import data
from judge.core.problem import Case, Problem
from judge.execution.pool import Pool
from judge.problems.generators.generation import generator_of, seed_and_index
from judge.stress.model import Candidate, Provenance
from judge.stress.sources.module import ModuleSource


def candidate_for(pool: Pool, problem: Problem, case: Case) -> Candidate:
    """One of the generator's comes with its random choices, by which it can be shrunk."""
    given = data.read(case.input)
    answer = None if case.answer is None else data.read(case.answer)
    is_stored = any(each.name == case.name for each in problem.cases)
    numbers = None if is_stored else seed_and_index(case.name)
    if not numbers:
        provenance = Provenance.EDITED if case.is_drawn else Provenance.GIVEN
        return Candidate(given, answer, provenance=provenance)
    if not problem.generator:
        return Candidate(given, answer, provenance=Provenance.DRAWN)
    seed, index = numbers
    recorded = ModuleSource(generator_of(pool, problem), seed).record_as_tested(index)
    tape = recorded.tape if recorded.input == given else ()
    return Candidate(given, answer, tape, index, Provenance.GENERATOR)
