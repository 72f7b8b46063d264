"""A gradebook for the terminal, for a spreadsheet and as JSON."""

import csv
import io
from collections.abc import Iterable, Sequence

from judge.core.model import Verdict
from judge.grading.model import Gradebook, Mark, Student, Unmatched
from judge.report import amounts, structured, text
from judge.report.console import coloured, table

# Of one student's unmatched files, in the terminal.
MAX_FILES = 8
MAX_NAMES = 3
LEGEND = {"-": "no program was found", "?": "several could be meant, so none was judged"}


def amount(points: float | None, unknown: str = "") -> str:
    return unknown if points is None else amounts.exact(points)


def out_of(points: float | None, best: float | None) -> str:
    if points is None:
        return "?" if best is None else f"?/{amounts.rounded(best)}"
    return amounts.out_of(points, best)


def sign(mark: Mark) -> str:
    return mark.verdict or ("?" if mark.is_ambiguous else "-")


def accepted(marks: Iterable[Mark]) -> int:
    return sum(mark.verdict == Verdict.AC for mark in marks)


def mean(marks: Sequence[Mark]) -> str:
    """Whoever handed in nothing counts with 0, and a fault of the judge does not count."""
    scores = [mark.score for mark in marks if mark.score is not None]
    return out_of(sum(scores) / len(scores) if scores else None, marks[0].best)


def _cell(mark: Mark) -> str:
    if not mark.run:
        return sign(mark)
    score = mark.run.score if mark.score is not None else None
    return coloured(mark.run.verdict) + (f" {amounts.of_score(score)}" if score else "")


def _unmatched_rows(owner: str, files: Sequence[Unmatched]) -> list[list[str]]:
    """A row for each that may be work, and one for all the rest."""
    shown = [each for each in files if each.may_be_work][:MAX_FILES]
    lines = [f"{each.file}: {each.why}" for each in shown]
    if rest := [each.file for each in files if each not in shown]:
        more = f" and {len(rest) - MAX_NAMES} more" if rest[MAX_NAMES:] else ""
        lines.append(", ".join(rest[:MAX_NAMES]) + more)
    return [[text.name(owner), text.name(line)] for line in lines]


def _totals(book: Gradebook) -> str:
    line = f"{text.count(len(book.students), 'student')}, {text.count(len(book.runs), 'program')}"
    if faults := sum(run.verdict == Verdict.JE for run in book.runs):
        line += f"; the judge failed on {faults}, so some totals are unknown"
    if unchecked := sum(run.verdict == Verdict.UNCHECKED for run in book.runs):
        line += f"; {unchecked} have no mark without a checker"
    return line


def as_text(book: Gradebook) -> str:
    rows = [["student", *(text.name(column[0].problem) for column in book.columns), "total", ""]]
    failures = []
    unmatched = []
    for student in book.students:
        name = text.name(student.name)
        total = out_of(student.total, student.best)
        rows.append([name, *map(_cell, student.marks), total, "late" if student.is_late else ""])
        failures += [
            [
                coloured(run.verdict),
                name,
                *map(text.name, (run.problem, run.submission)),
                text.reason(run),
            ]
            for mark in student.marks
            if (run := mark.run) and run.verdict != Verdict.AC
        ]
        unmatched += _unmatched_rows(student.name, student.unmatched)
    unmatched += _unmatched_rows("(nobody)", book.strays)
    rows.append(["accepted", *(str(accepted(column)) for column in book.columns), "", ""])
    rows.append(["mean", *map(mean, book.columns), "", ""])
    signs = {sign(mark) for column in book.columns for mark in column}
    legend = [f"{key}  {meaning}" for key, meaning in LEGEND.items() if key in signs]
    not_judged = "Not judged:\n" + table(unmatched) if unmatched else ""
    parts = table(rows), "\n".join(legend), table(failures), not_judged, _totals(book)
    return "\n\n".join(filter(None, parts))


def as_csv(book: Gradebook) -> str:
    """A row for each student. After a fault of the judge, the score and the total are empty."""
    out = io.StringIO()
    writer = csv.writer(out)
    as_cell = structured.as_cell
    problems = [column[0].problem for column in book.columns]
    heads = [head for problem in problems for head in (problem, f"{problem} verdict")]
    writer.writerow(map(as_cell, ["student", "id", *heads, "total", "late", "to check"]))
    for student in book.students:
        marks = [cell for m in student.marks for cell in (amount(m.score), m.verdict or "")]
        notes = "; ".join(f"{each.file}: {each.why}" for each in student.to_check)
        ending = amount(student.total), "late" if student.is_late else "", as_cell(notes[:2000])
        writer.writerow([as_cell(student.name), as_cell(student.id), *marks, *ending])
    return out.getvalue()


def _files(files: Iterable[Unmatched]) -> list[dict[str, str]]:
    return [{"file": text.name(each.file), "reason": text.name(each.why)} for each in files]


def _mark_fields(mark: Mark) -> dict[str, object]:
    return {
        "problem": mark.problem,
        "file": mark.file and text.name(mark.file),
        "verdict": mark.verdict,
        "score": mark.score,
        "max_score": mark.best,
        "ambiguous": mark.is_ambiguous,
        "files": list(map(text.name, mark.files)),
        "run": mark.run and structured.run_fields(mark.run),
    }


def _student_fields(student: Student) -> dict[str, object]:
    return {
        "name": text.name(student.name),
        "id": student.id or None,
        "late": student.is_late,
        "total": student.total,
        "problems": list(map(_mark_fields, student.marks)),
        "unmatched": _files(student.unmatched),
    }


def as_json(book: Gradebook) -> str:
    students = list(map(_student_fields, book.students))
    return structured.document(students=students, unmatched=_files(book.strays))
