"""Inputs kept by the kind of their answer, so that a rare kind is varied as often as a dull one."""

import random
import re

PLAIN_NUMBERS = (b"-1", b"0", b"1", b"2")  # Each of these often has a meaning of its own.
NUMBER = re.compile(rb"-?[\d.]+")
WORDS_LOOKED_AT = 3
LONGEST_WORD = 12  # A longer one is made from the input, and is no fixed answer such as "NO".
KEPT_OF_A_KIND = 40
MOST_KINDS = 200
MOST_BYTES = 2000  # A longer input is slow to vary, and one change is lost in it.


def _kind_of_word(word: bytes) -> object:
    if word in PLAIN_NUMBERS:
        return word
    if NUMBER.fullmatch(word):
        return word.startswith(b"-"), len(word).bit_length()
    return word if len(word) <= LONGEST_WORD else None


def kind_of(answer: bytes) -> object:
    return frozenset(map(_kind_of_word, answer.split()[:WORDS_LOOKED_AT]))


class RareAnswers:
    """What is added counts only after `settle`, so that a seed repeats whatever -j is."""

    def __init__(self) -> None:
        self._added: dict[object, list[bytes]] = {}
        self._settled: list[list[bytes]] = []

    def add(self, given: bytes, answer: bytes) -> None:
        kind = kind_of(answer)
        if len(given) <= MOST_BYTES and (kind in self._added or len(self._added) < MOST_KINDS):
            self._added.setdefault(kind, []).append(given)

    def settle(self) -> None:
        """The first inputs of a kind are the smallest, and the last have come the furthest."""
        half = KEPT_OF_A_KIND // 2
        for inputs in self._added.values():
            del inputs[half:-half]
        self._settled = [list(inputs) for inputs in self._added.values()]

    def pick(self, rng: random.Random) -> bytes | None:
        return rng.choice(rng.choice(self._settled)) if self._settled else None
