"""What a reference shows of the output's shape, where it differs from a stored answer."""

from dataclasses import replace

from judge.problems.statement.terms import Terms
from judge.shapes.formula.formulas import Origin
from judge.shapes.model import Mismatch
from judge.shapes.outputs.checking import flaw_in
from judge.shapes.outputs.model import AnswerCount
from judge.shapes.outputs.verdict_words import with_only_its_start
from judge.stress.oracles.choosing import oracles_for
from judge.stress.tester import Tester


def _terms_that_allow(terms: Terms, given: bytes, answer: bytes, output: bytes) -> Terms | None:
    """A word such as YES stays fixed, and so does whatever the user has marked so."""
    shape = terms.shape
    if not shape or terms.answers is AnswerCount.ONE:
        return None
    while flaw := flaw_in(shape, terms.comparison, given, answer, output):
        if shape.origin is Origin.USER:
            return None
        if flaw.field and flaw.field.name:
            shape = shape.with_free(flaw.field)
        elif flaw.doubt and shape.origin is Origin.STATEMENT:
            shape = with_only_its_start(shape)
        else:
            return None
    return terms._replace(answers=AnswerCount.MANY, shape=shape)


def with_evidence(tester: Tester, given: bytes, answer: bytes, output: bytes) -> Tester | None:
    """Return a tester that accepts the reference's output, unless that shows it to be wrong."""
    try:
        terms = tester.terms and _terms_that_allow(tester.terms, given, answer, output)
    except Mismatch:
        return None
    if not terms or terms == tester.terms:
        return None
    oracles = oracles_for(tester.program.job, terms, needs_answers=tester.program.needs_answers)
    return replace(tester, oracles=oracles, terms=terms)
