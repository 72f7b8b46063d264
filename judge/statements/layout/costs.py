"""What it costs a layout to differ from the statement's hints. The cheapest that fits is taken."""

from collections.abc import Sequence

from judge.shapes.infer.seen_lines import NUMBER
from judge.shapes.inputs.parser import all_match
from judge.statements.variables import Rows, Variable

SKIPPED = 4.0  # A value that the statement introduces, and the input does not have.
SKIPPED_MENTION = 0.6
SKIPPED_UNNAMED = 1.5
UNNAMED_LINE = 3.0  # A line of which the statement has said nothing; its own cost is added.
UNNAMED_ROWS = 4.0  # The same, for rows whose number it does give.
UNHINTED_LENGTH = 1.0  # The formula's own cost is added.
OTHER_LENGTH = 3.0  # The same, where the statement gives another.
FREE_LENGTH = 4.0
UNHINTED_REPEAT = 2.0
TEXT_WITH_SPACES = 3.0
JOINED_LINES = 2.5
BROKEN_LINE = 1.0
LIST_AS_ROWS = 0.5
LIST_AS_WORD = 1.0  # As when `S_1 S_2 ... S_N` is one string.
NUMBER_AS_WORD = 4.0
SINGLE_AS_LIST = 3.0
LIST_AS_SINGLE = 4.0
INDEXED_AS_SINGLE = 2.5
OUTSIDE_ITS_ROWS = 3.0
OUTSIDE_ITS_TESTS = 1.5
IN_OTHER_ROWS = 0.8


def of_skipping(variable: Variable) -> float:
    if not variable.is_sure:
        return SKIPPED_MENTION
    return SKIPPED if variable.is_named else SKIPPED_UNNAMED


def of_place(variable: Variable, entered: Sequence[Rows]) -> float:
    """Of standing within these repeats."""
    missed = (rows for rows in variable.rows if rows not in entered)
    cost = sum(OUTSIDE_ITS_TESTS if rows.are_tests else OUTSIDE_ITS_ROWS for rows in missed)
    is_in_other_rows = entered and not entered[-1].are_tests and entered[-1] not in variable.rows
    if is_in_other_rows and not variable.is_list:
        cost += IN_OTHER_ROWS / 2 if variable.subscripts else IN_OTHER_ROWS
    return cost


def of_single(variable: Variable, entered: Sequence[Rows], *, is_long_word: bool) -> float:
    in_rows = [rows for rows in entered if not rows.are_tests]
    if variable.is_list:
        if in_rows and in_rows[-1].count == variable.count and in_rows[-1] not in variable.rows:
            return LIST_AS_ROWS
        if in_rows and (variable.count is None or in_rows[-1].count == variable.count):
            return LIST_AS_WORD
        return LIST_AS_WORD if is_long_word else LIST_AS_SINGLE
    return INDEXED_AS_SINGLE if variable.subscripts and not entered else 0


def of_words(variable: Variable, words: Sequence[str]) -> float:
    is_numeric = all_match(NUMBER, list(words))
    return NUMBER_AS_WORD if variable.is_number and not variable.is_string and not is_numeric else 0


def of_list(variable: Variable) -> float:
    if variable.is_list:
        return 0
    return LIST_AS_ROWS if variable.subscripts else SINGLE_AS_LIST
