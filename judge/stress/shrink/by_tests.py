"""Shrink an input with its answer and no reference, by dropping tests with their answers."""

from judge.judging.diagnosis.answer_parts import joined, part_starts, parts_of
from judge.shapes.inputs.multitest import tests_in
from judge.shapes.inputs.parser import Text
from judge.shapes.model import Shape
from judge.shapes.outputs.model import OutputShape
from judge.stress.model import Candidate, Provenance
from judge.stress.shrink.shrinker import Shrinker


def by_tests(shape: Shape, output_shape: OutputShape | None, shrinker: Shrinker) -> bool:
    start = shrinker.best
    tests = tests_in(shape.top, Text(start.input))
    lines = (start.answer or b"").splitlines(keepends=True)
    if not tests or not (starts := part_starts(tests, lines, output_shape)):
        return False
    texts = tests.each()
    parts = parts_of(lines, starts)
    kept = list(range(tests.count))

    def keep_one_of(choices: list[list[int]]) -> bool:
        found = shrinker.offer(
            Candidate(
                tests.input_of([texts[index] for index in choice]),
                joined([parts[index] for index in choice]),
                provenance=Provenance.GIVEN,
            )
            for choice in choices
        )
        if found is not None:
            kept[:] = choices[found]
        return found is not None

    if start.focus is not None:
        last = sum(line <= start.focus * len(lines) for line in starts[1:-1])
        keep_one_of([[last], kept[: last + 1]])
    length = len(kept) // 2
    while length:
        firsts = range(0, len(kept), length)
        if not keep_one_of([kept[:first] + kept[first + length :] for first in firsts]):
            length //= 2
        length = min(length, len(kept) // 2)
    return True
