"""How large a statement may be, so that any is read in under a second."""

from judge.core.errors import InputError

MOST_CHARACTERS = 50_000  # A long statement has 10,000.
MOST_PAGE_CHARACTERS = 2 << 20  # A saved page is mostly scripts, styles and drawn formulas.
ADVICE = "give only its Input, Constraints and Output sections"


def check_length(text: str, most: int = MOST_CHARACTERS) -> None:
    if len(text) > most:
        raise InputError(f"the statement has more than {most:,} characters; {ADVICE}")


def check_page_length(text: str) -> None:
    check_length(text, MOST_PAGE_CHARACTERS)


def too_complex(reason: str) -> InputError:
    return InputError(f"the statement cannot be read, since {reason}; paste its text instead")
