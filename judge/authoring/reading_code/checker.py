"""The start of a checker. It reads all three texts, and compares what is fixed."""

import re
from collections.abc import Iterator

from judge.authoring.reading_code.filling import (
    Parts,
    filled,
    for_each_test,
    parts_of,
    with_helpers,
)
from judge.authoring.reading_code.python import UNWRITTEN, CheckingWriter, PythonWriter
from judge.authoring.reading_code.writer import INDENT, Writer
from judge.core.model import Comparison
from judge.shapes.model import Either, Field, Range, first_field, first_words
from judge.shapes.outputs.model import ANYTHING, OutputShape

JURY = "jury_"  # Before the name of a value of the answer.
READ_THE_REST = "# Read the rest of this test's answer here, from `answer` and from `output`."


def _compare_words(kind: str, either: Either, shape: OutputShape) -> Iterator[str]:
    branches = list(filter(first_words, either.branches))
    if fixed := [first_words(each)[0] for each in branches if first_field(each) in shape.fixed]:
        yield f"for word in {fixed!r}:"
        yield f"{INDENT}if ({kind} == word) != ({JURY}{kind} == word):"
        yield f'{INDENT * 2}reject(word + " stands in every right answer or in none")'
    if whole_answers := [first_words(each)[0] for each in branches if len(each) == 1]:
        yield f"if {kind} in {whole_answers!r}:"
        yield f"{INDENT}return"


def _compare_values(name: str, field: Field, how: Comparison) -> Iterator[str]:
    if isinstance(field.kind, Range) and field.kind.places:
        yield f"if not is_close({name}, {JURY}{name}, {how.absolute or 0}, {how.relative or 0}):"
    else:
        yield f"if {name} != {JURY}{name}:"
    yield f'{INDENT}reject(f"{name} is {{{name}}}, and should be {{{JURY}{name}}}")'


def _comparisons(writer: Writer, shape: OutputShape, how: Comparison) -> Iterator[str]:
    for element in shape.body:
        if isinstance(element, Either):
            yield from _compare_words(writer.names[writer.kinds[element]], element, shape)
    for field in writer.variables_in(shape.body):
        if field in shape.fixed and field.name:
            yield from _compare_values(writer.names[field], field, how)


def _after_commas(names: list[str]) -> str:
    return "".join(f", {name}" for name in names)


def _names_before_tests(writer: Writer, parts: Parts, code: list[str]) -> list[str]:
    """The count of the tests is left out, unless the code for one of them names it."""
    fields = writer.variables_in(parts.head)
    counts = parts.tests.count.fields if parts.tests else ()
    used = _words_in(code)
    return [writer.names[f] for f in fields if f not in counts or writer.names[f] in used]


def _words_in(code: list[str]) -> set[str]:
    return set(re.findall(r"\w+", "\n".join(code)))


def checker_for(shape: OutputShape, how: Comparison, problem_id: str) -> str | None:
    """Return None if the input's shape does not say what each answer is for."""
    parts = parts_of(shape.input, shape.tests) if shape.input else None
    if not parts or parts.tests is not shape.tests:
        return None
    of_input = PythonWriter()
    head = of_input.write(parts.head)
    read = of_input.write(parts.test)
    writer = CheckingWriter("text", minds_lines=False)
    writer.know_values_of(of_input)
    read_answer = writer.write(shape.body)
    names = [writer.names[field] for field in writer.variables_in(shape.body)]
    arguments = _after_commas(sorted(_words_in(read_answer) & set(of_input.names.values())))
    for text, prefix in (("answer", JURY), ("output", "")) if names else ():
        targets = ", ".join(prefix + name for name in names)
        read.append(f"{targets} = read_answer({text}{arguments})")
    parameters = _after_commas(_names_before_tests(of_input, parts, read))
    read += [*_comparisons(writer, shape, how), ""]
    code = filled(
        "checker_by_shape",
        problem_id,
        read=[*read, READ_THE_REST] if ANYTHING.fields[0] in shape.fields else read,
        read_answer=[*read_answer, f"return {', '.join(names)}"],
        parameters=parameters,
        arguments=arguments,
        main=[*head, *for_each_test(of_input, parts, f"check(given, answer, output{parameters})")],
        ignores_case=str(bool(how.ignore_case)),
        unwritten=[UNWRITTEN],
    )
    return with_helpers(code)
