"""From the table of an input to its text."""

from collections.abc import Callable
from typing import Any

from judge.shapes.model import Field, Line, Mismatch, Range, Repeat, Shape
from judge.shapes.tables import Table, for_each


def _words(field: Field, column: list[Any]) -> list[Any]:
    is_decimal = isinstance(field.kind, Range) and field.kind.places
    show: Callable[[Any], str] = "{:f}".format if is_decimal else str
    if field.count:
        return [None if items is None else " ".join(map(show, items)) for items in column]
    return for_each(show, [column])


def _line_texts(line: Line, table: Table) -> list[str]:
    """Return the line's text for each row. A row that took another branch has none."""
    columns = [_words(field, table[field]) for field in line.fields]
    has_text_after_words = len(columns) > 1 and line.fields[-1].is_text
    if has_text_after_words and any(text.startswith(" ") for text in columns[-1] if text):
        raise Mismatch("a space at the start of a text would be read as the gap before it")
    rows = zip(*columns, strict=True)
    if all(map(all, columns)):
        return [" ".join(cells) + "\n" for cells in rows]
    return ["" if cells[0] is None else " ".join(filter(None, cells)) + "\n" for cells in rows]


def _repeat_texts(repeat: Repeat, tables: list[Table | None]) -> list[str]:
    """A drawn input may hold one table many times over, and that is written only once."""
    last_line = f"{repeat.until}\n" if repeat.until else ""
    texts = {id(None): ""}
    for table in tables:
        if table and id(table) not in texts:
            texts[id(table)] = "".join(row_texts(repeat, table)) + last_line
    return [texts[id(table)] for table in tables]


def row_texts(repeat: Repeat, table: Table) -> list[str]:
    pieces = []
    for statement in repeat.statements:
        if isinstance(statement, Line):
            pieces.append(_line_texts(statement, table))
        elif isinstance(statement, Repeat):
            pieces.append(_repeat_texts(statement, table[statement]))
    texts = pieces[0] if len(pieces) == 1 else list(map("".join, zip(*pieces, strict=True)))
    last_words = (repeat.until or "").split()
    if last_words and any(text.partition("\n")[0].split() == last_words for text in texts):
        raise Mismatch(f"a row starts with the line {repeat.until!r}, which ends the rows")
    if repeat.until == "" and texts and not texts[-1].strip():
        raise Mismatch("the last row is blank, and so would not be read")
    return texts


def dump(shape: Shape, table: Table) -> bytes:
    """Raises Mismatch if the text would be read back as something else."""
    return row_texts(shape.top, table)[0].encode(errors="surrogateescape")
