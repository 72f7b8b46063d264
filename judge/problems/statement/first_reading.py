"""Notes on a statement are for when it is first read. The cache remembers which were given."""

from contextlib import suppress

from judge.core import cache, folders
from judge.core.notes import note
from judge.core.problem import Problem
from judge.problems.statement.text import Statement


def note_once(problem: Problem, statement: Statement, text: str) -> None:
    """A statement that the user gives by an option always has its notes."""
    remark = text.replace(statement.name, "")  # It has another name once it is kept.
    key = cache.key(problem.root.absolute(), problem.id, statement.text, remark)
    is_new = True
    with suppress(OSError):
        marker = folders.cache("notes") / key
        is_new = not marker.exists()
        cache.ensure(marker, lambda draft: None)
    if is_new or statement.given is not None:
        note(text)
