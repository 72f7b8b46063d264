"""What report.js shows for each address: a run, or one of its cases."""

from collections.abc import Callable, Iterable, Sequence

from judge.core.model import Result, Run, Verdict
from judge.report import html_evidence, text
from judge.report.html_evidence import Part
from judge.report.html_grid import Grid, Row

Again = Callable[[Run, str], str]  # The command that repeats a case; with no name, the whole run.


class Views:
    """Many programs fail on one input, so each part is kept once, and has a number."""

    def __init__(self, grids: Sequence[Grid], again: Again) -> None:
        self.parts: dict[Part, int] = {}
        self._again = again
        self.data = [
            {
                "cases": [text.name(name) for name in grid.cases],
                "limits": [grid.limits.cpu_seconds, grid.limits.memory_mib],
                "runs": {row.address: self._run(row, grid) for row in grid.rows},
            }
            for grid in grids
        ]

    def _numbers(self, parts: Iterable[Part]) -> list[int]:
        return [self.parts.setdefault(part, len(self.parts)) for part in parts]

    def _case(self, run: Run, result: Result) -> list[object]:
        facts: list[object] = [
            result.verdict,
            round(result.cpu_seconds, 3),
            round(result.memory_mib),
        ]
        parts = self._numbers(html_evidence.parts(result))
        if result.verdict != Verdict.AC:
            return [*facts, parts, text.name(self._again(run, result.name))]
        return [*facts, parts] if parts else facts

    def _run(self, row: Row, grid: Grid) -> dict[str, object]:
        run = row.run
        results = row.results
        return {
            "name": row.name,
            "runtime": text.name(run.runtime),
            "verdict": run.verdict,
            "summary": html_evidence.summary(run),
            "cause": run.cause and f"#{grid.address(row, run.cause)}",
            "parts": self._numbers(html_evidence.run_parts(run)),
            "again": text.name(self._again(run, "")),
            "cases": [self._case(run, results[n]) if n in results else None for n in grid.cases],
        }
