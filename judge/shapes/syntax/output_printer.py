"""Writing an output's shape as the text that `output_parser` reads."""

from judge.shapes.model import Field, Kind, Repeat
from judge.shapes.outputs.model import ANYTHING, INTEGER, REAL, WORD, OutputShape
from judge.shapes.syntax.shape_printer import field_text, head_text, indented, lines_of
from judge.shapes.syntax.shape_text import GUESSED_OUTPUT_HEAD, OUTPUT_HEAD

NAMED_KINDS: dict[str, Kind] = {"integer": INTEGER, "real": REAL, "word": WORD}
UNKNOWN_REST = "..."


def _plain_text(field: Field) -> str:
    if field in ANYTHING.fields:
        return UNKNOWN_REST
    text = field_text(field)
    name = next((name for name, kind in NAMED_KINDS.items() if kind is field.kind), None)
    return f"{text.partition(': ')[0]}: {name}" if name else text


def _tests_around(lines: list[str], tests: Repeat | None) -> list[str]:
    return [head_text(tests), *indented(lines)] if tests else lines


def output_text(shape: OutputShape, *, has_many_answers: bool) -> str:
    """A shape that a user wrote is shown as it was written, with its comments."""

    def marked_text(field: Field) -> str:
        is_fixed = field in shape.fixed or not has_many_answers
        return f"{_plain_text(field)} {'fixed' if is_fixed else 'free'}"

    lines = _tests_around(list(lines_of(shape.body, marked_text)), shape.tests)
    head = GUESSED_OUTPUT_HEAD if shape.doubt else OUTPUT_HEAD
    return shape.written or "".join(line + "\n" for line in [head, *indented(lines)])
