"""A gradebook for the browser: one page for the coach, and one for each student."""

from collections import Counter
from collections.abc import Sequence

from judge.core.model import Verdict
from judge.grading.model import Gradebook, Mark, Student, is_hidden, without_hidden_cases
from judge.report import grades, text
from judge.report.html import render
from judge.report.html_grid import style_of

MOST_FAILURES = 10  # Of one program, shown in full on its student's page.
MEANINGS = {
    Verdict.AC: "accepted",
    Verdict.WA: "wrong answer",
    Verdict.PE: "only the whitespace is wrong",
    Verdict.TLE: "time limit exceeded",
    Verdict.MLE: "memory limit exceeded",
    Verdict.OLE: "too much output",
    Verdict.RTE: "it crashed",
    Verdict.CE: "it does not compile",
    Verdict.JE: "the judge failed, so there is no score yet",
}


def _style(mark: Mark) -> str:
    if mark.run and mark.score is not None:
        return style_of(mark.run.verdict, mark.run.score)
    return "partial" if mark.run or mark.is_ambiguous else "none"


def _meaning(mark: Mark) -> str:
    return MEANINGS[mark.verdict] if mark.verdict else grades.LEGEND[grades.sign(mark)]


def _most_failed(column: Sequence[Mark]) -> list[tuple[str, int]]:
    cases = (case for mark in column if mark.run for case in mark.run.cases)
    failed = (case.name for case in cases if case.verdict not in (Verdict.AC, Verdict.JE))
    return Counter(failed).most_common(3)


def _render(template: str, **values: object) -> str:
    return render(template, grades=grades, style_for=_style, meaning=_meaning, **values)


def class_page(book: Gradebook) -> str:
    problems = ", ".join(text.name(column[0].problem) for column in book.columns)
    return _render("grades.html", title=f"Marks: {problems}", book=book, most_failed=_most_failed)


def feedback_page(student: Student, *, shows_hidden: bool) -> str:
    """A page is made from its own student alone."""
    return _render(
        "feedback.html",
        title=text.name(student.name),
        student=student if shows_hidden else without_hidden_cases(student),
        is_withheld=lambda case: is_hidden(case) and not shows_hidden,
        most_failures=MOST_FAILURES,
    )
