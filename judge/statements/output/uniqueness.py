"""Is only one answer right? The wording tells, together with the shape of the output."""

from judge.shapes.model import Field, Range, Words
from judge.shapes.outputs.model import AnswerCount, OutputShape
from judge.statements.output.facts import OutputFacts


def _free_values(shape: OutputShape) -> list[Field]:
    words = (f for f in shape.fields if isinstance(f.kind, Words) and f.kind.choices)
    return [field for field in shape.fields if field not in {*shape.fixed, *words}]


def _is_one_number(field: Field, shape: OutputShape) -> bool:
    return isinstance(field.kind, Range) and not field.count and field in shape.answer.fields


def _looks_constructed(shape: OutputShape) -> bool:
    """True if a list or a string follows YES, its own length or an optimum, or may be -1."""
    large = [field for field in _free_values(shape) if not _is_one_number(field, shape)]
    has_one_kind_of_rows = not shape.answer.fields and len(shape.answer.repeats) == 1
    return bool(large) and len(shape.fields) > 1 and not has_one_kind_of_rows


def answer_count(facts: OutputFacts, shape: OutputShape) -> AnswerCount:
    if shape.is_all_fixed and not shape.doubt:
        return AnswerCount.ONE
    if facts.has_many_answers:
        return AnswerCount.MANY
    if facts.breaks_ties or facts.modulus or not _free_values(shape):
        return AnswerCount.ONE
    if facts.seeks_an_example:
        return AnswerCount.MANY
    if facts.seeks_unknowns or _looks_constructed(shape):
        return AnswerCount.PERHAPS_MANY
    return AnswerCount.ONE
