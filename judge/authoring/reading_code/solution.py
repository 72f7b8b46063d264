"""The start of a solution, in which the input is already read."""

from judge.authoring.reading_code.cpp import CppWriter
from judge.authoring.reading_code.filling import filled, for_each_test, parts_of, with_helpers
from judge.authoring.reading_code.python import UNWRITTEN, PythonWriter
from judge.authoring.scaffold import template
from judge.shapes.model import Shape


def python_solution(shape: Shape, problem_id: str, *, is_reference: bool) -> str:
    parts = parts_of(shape, shape.tests)
    writer = PythonWriter()
    head = writer.write(parts.head)
    main = [*head, *for_each_test(writer, parts, "solve(given)")]
    kind = "reference" if is_reference else "python"
    code = filled(kind, problem_id, read=writer.write(parts.test), main=main, unwritten=[UNWRITTEN])
    return with_helpers(code)


def cpp_solution(shape: Shape) -> str:
    parts = parts_of(shape, shape.tests)
    writer = CppWriter()
    main = writer.write(parts.head)
    main.append(f"{writer.loop_head(parts.tests, 'test')} solve();" if parts.tests else "solve();")
    has_end = any(repeat.until is not None for repeat in shape.top.all_repeats)
    if has_end:
        main = ["static stringstream all;", "all << cin.rdbuf();", "cin.rdbuf(all.rdbuf());", *main]
    helper = template("cpp_ending", "").decode().splitlines() + [""] if has_end else []
    return filled("cpp", "", helpers=helper, read=writer.write(parts.test), main=main)
