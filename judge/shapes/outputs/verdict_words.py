"""The shape of an output of which only the first word is understood: YES, NO or -1."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from judge.shapes.formula.formulas import Origin
from judge.shapes.model import Body, Either, Line, Shape, first_words
from judge.shapes.outputs.model import ANYTHING, OutputShape, word_field

POSITIVE_WORDS = ("YES", "POSSIBLE")
NEGATIVE_WORDS = ("NO", "IMPOSSIBLE")
NO_SOLUTION = "-1"
ONLY_FIRST_WORD = "only the first word of an answer is understood"


def verdict_shape(
    input_shape: Shape | None, answers: Sequence[bytes], mentioned: Collection[str] | None
) -> OutputShape:
    """`mentioned` are the words that the statement says may be printed, if there is one."""
    lines = [
        line.decode(errors="replace").split() for each in answers for line in each.splitlines()
    ]
    starts = [answer.decode(errors="replace").upper().split()[:1] for answer in answers]
    verdicts = (*POSITIVE_WORDS, *NEGATIVE_WORDS)
    known = {word.upper() for word in mentioned or ()}
    known |= {word for start in starts for word in start}
    pairs = zip(POSITIVE_WORDS, NEGATIVE_WORDS, strict=True)
    words = [word_field(word) for pair in pairs if known.intersection(pair) for word in pair]
    branches: list[Body] = [(Line((word,)), ANYTHING) for word in words]
    always_has_word = words and all(start and start[0] in verdicts for start in starts)
    if not always_has_word:
        if mentioned is None or NO_SOLUTION in mentioned:
            is_seen = mentioned is not None or [NO_SOLUTION] in lines
            words.append(
                word_field(NO_SOLUTION, source=Origin.EXAMPLES if is_seen else Origin.GUESS)
            )
            branches.append((Line((words[-1],)),))
        branches.append((ANYTHING,))
    return OutputShape(
        (Either(tuple(branches)),) if words else (ANYTHING,),
        input_shape,
        input_shape.tests if input_shape else None,
        fixed=frozenset(words),
        doubt=ONLY_FIRST_WORD,
        origin=Origin.EXAMPLES,
    )


def with_only_its_start(shape: OutputShape) -> OutputShape:
    """Keep the words with which an answer starts, or its first line if that is fixed."""

    def start(body: Body) -> Body:
        first = body[0]
        if len(body) == 1 and first_words(body):
            return body
        if isinstance(first, Either):
            return (Either(tuple(map(start, first.branches))),)
        is_kept = isinstance(first, Line) and shape.fixed.issuperset(first.fields)
        is_kept = is_kept or bool(first_words(body))
        return (first, ANYTHING) if is_kept and first is not ANYTHING else (ANYTHING,)

    return replace(shape, body=start(shape.body), doubt=ONLY_FIRST_WORD, origin=Origin.EXAMPLES)
