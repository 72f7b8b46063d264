"""What a compiler said, without the parts that bury its first error."""

import re
from collections.abc import Iterator

MAX_MESSAGE_CHARACTERS = 4096
# GCC and Clang indent the lines of source that they quote, and the rest of a chain of includes.
STARTS_ITEM = re.compile(r"\S")
LIBRARY_PATH = re.compile(r"^/usr/(?:include|lib)/|/include/c\+\+/|<built-in>")
PLACE = re.compile(r"(.+?):(\d+):(?:\d+:)? ")
CANDIDATE = re.compile(r": note: (?:candidate|  |there (?:is|are) \d+ candidate)")
ERROR = re.compile(r"(?:^|: )(?:fatal )?error\b[^:]{0,12}:")
REQUIRED_HERE = re.compile(r"required from here|requested here")
INSTANTIATION = ": In instantiation of "
CONTEXT = re.compile(
    r"^In file included from |: In (?:instantiation|substitution) of "
    r"|: +(?:recursively )?(?:required (?:from|by|for) |\[ skipping )"
)


def items_of(message: str) -> list[str]:
    """Split a message into lines that each have the indented ones below them."""
    items: list[list[str]] = []
    for line in message.splitlines():
        if not items or STARTS_ITEM.match(line):
            items.append([])
        items[-1].append(line)
    return ["\n".join(lines) for lines in items]


def is_error(item: str) -> bool:
    return bool(ERROR.search(item.partition("\n")[0]))


def _is_in_library(item: str) -> bool:
    return bool(LIBRARY_PATH.search(item.partition(": ")[0]))


def _telling_items(message: str) -> Iterator[str]:
    """An error inside the library is given the place in the user's source that led to it."""
    own_place = ""
    is_in_candidate = False  # The errors there only say why it does not fit.
    for item in items_of(message):
        head = item.partition("\n")[0]
        place = PLACE.match(head)
        is_own = not _is_in_library(head)
        if place and is_own and REQUIRED_HERE.search(head):
            own_place = place[0]
        if CANDIDATE.search(head):
            is_in_candidate = True
        elif CONTEXT.search(head):
            is_in_candidate = is_in_candidate and INSTANTIATION not in head
        elif is_own:
            is_in_candidate = is_in_candidate and not is_error(head)
            yield item
        elif is_error(head) and not is_in_candidate:
            yield own_place + head[place.end() :] if own_place and place else item
        elif ": warning: " in head:
            yield item


def without_candidates(message: str) -> str:
    """Drop what GCC or Clang says of the overloads and templates that it tried."""
    return "\n".join(dict.fromkeys(_telling_items(message)))


def cut_short(message: str) -> str:
    """Keep whole lines from the start, or from the first error if warnings crowd that out."""
    error = message.find(" error")
    start = message.rfind("\n", 0, error) + 1 if error > MAX_MESSAGE_CHARACTERS // 2 else 0
    kept = message[start : start + MAX_MESSAGE_CHARACTERS]
    if start + len(kept) < len(message):
        kept = kept.rpartition("\n")[0] or kept
    return kept.strip()
