"""One run of `judge stress` on a real submission, and the checks before and after it."""

import json
import math
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Any, NamedTuple

import jury
from receiving import PROBLEM, receive
from submissions import Program, Submission

MAX_REFERENCES = 3  # So many are tried on the samples, under each interpreter.
STRESS_PATIENCE_SECONDS = 180  # Far past its budgets, even with builds on a busy machine.
TEST_PATIENCE_SECONDS = 900  # For all the tests of a package.
TIME_MULTIPLIER = 5  # As in the package format.
MAX_SECONDS = 20  # For a package's reference on one test.
LIMITS: dict[Path, float] = {}  # Of each package so far; 0 if none could be found.
USUAL_SECONDS = 2  # The time limit, where the mirror of the statement has none.
SAMPLES = "sample"
SHOWN_BYTES = 200
OUTPUT_VERDICTS = ("WA", "PE")
SEED = 1


class Outcome(StrEnum):
    CAUGHT = "caught"
    MISSED = "missed"
    SUSPECT = "suspect"  # The accepted program fails on the shown input too.
    ILLEGAL = "illegal"  # By the jury's validators.
    ERROR = "error"  # The judge gave no result.
    PASSED = "passed"  # An accepted program, rightly.
    BLAMED = "blamed"  # An accepted program.
    LEFT_OUT = "left out"


@dataclass
class Record:
    name: str
    outcome: str
    why: str = ""
    python: str = ""
    verdict: str = ""
    is_certain: bool = False
    oracle: str = ""
    has_many_answers: bool = False  # As the judge reads the statement.
    family: str = ""
    legal_by: str = ""
    seconds: float = 0  # As the judge reports them, with the shrinking.
    tried: int = 0
    unread: int = 0
    input_bytes: int = 0
    input_start: str = ""


class Protocol(NamedTuple):
    judge: Sequence[str]  # The command that is measured.
    stress_options: Sequence[str]
    runs_fixes: bool
    has_reference: bool = True


class LeftOut(Exception):
    """The submission cannot be measured, for this reason."""


def _document(argv: Sequence[str | Path], folder: Path, patience: int) -> dict[str, Any]:
    """The command's JSON, or else its last words under "error"."""
    pipe = subprocess.PIPE
    with subprocess.Popen(
        [*argv, "--json"], cwd=folder, stdin=subprocess.DEVNULL, stdout=pipe, stderr=pipe, text=True
    ) as process:
        try:
            output, errors = process.communicate(timeout=patience)
        except subprocess.TimeoutExpired:
            process.kill()
            return {"error": f"stopped after {patience} s"}
    try:
        return dict(json.loads(output))
    except ValueError:
        return {"error": errors.strip().rpartition("\n")[2]}


class Trial:
    def __init__(self, submission: Submission, protocol: Protocol, folder: Path) -> None:
        self.submission = submission
        self.problem = submission.problem
        self.protocol = protocol
        self.folder = folder
        self.has_many_answers = False
        self.python = ""

    def _write(self, role: str, program: Program) -> Path:
        path = self.folder / role / program.file_name
        shutil.rmtree(path.parent, ignore_errors=True)
        path.parent.mkdir()
        path.write_bytes(program.source)
        return path

    def _test(self, cases: str | Path, program: Path, *options: str) -> dict[str, Any]:
        argv = [*jury.JUDGE, "test", cases, program, "-j1", "--fail-fast", *options]
        runs = _document(argv, self.folder, TEST_PATIENCE_SECONDS).get("runs")
        return dict(runs[0]) if runs else {"verdict": "JE", "cases": []}

    def _verdict(self, cases: str, program: Path) -> str:
        """An output that is unchecked counts as accepted."""
        verdict = str(
            self._test(PROBLEM, program, f"--case={cases}", f"--python={self.python}")["verdict"]
        )
        return "AC" if verdict == "UNCHECKED" else verdict

    def _limit_from_reference(self, package: Path) -> float:
        """A package's own comes from its slowest accepted program, which may need minutes here."""
        if package not in LIMITS:
            reference = self._write("reference", self.submission.references[0])
            run = self._test(package, reference, "--python=pypy3", f"--time-limit={MAX_SECONDS}")
            slowest = max((case["cpu_seconds"] for case in run["cases"]), default=0)
            LIMITS[package] = math.ceil(TIME_MULTIPLIER * slowest) if run["verdict"] == "AC" else 0
        if not LIMITS[package]:
            raise LeftOut("the reference fails the jury's tests here")
        return LIMITS[package]

    def _time_limit(self) -> float:
        if not self.problem.package:
            return self.problem.seconds or USUAL_SECONDS
        assert self.submission.path
        if jury.objections(self.problem, []) is None:
            raise LeftOut("no validator runs here")
        limit = self._limit_from_reference(self.problem.package)
        options = "--python=pypy3", f"--time-limit={limit}"
        run = self._test(self.problem.package, self.submission.path, *options)
        if run["verdict"] == "AC":
            raise LeftOut("passes the jury's tests here")
        if run["verdict"] in ("CE", "JE"):
            raise LeftOut("does not run here")
        return limit

    @property
    def _passing(self) -> tuple[str, ...]:
        """A program that Codeforces accepted is right, even where it differs from a sample."""
        is_cpp = self.submission.wrong.file_name.endswith(".cpp")
        if is_cpp and not self.problem.package:
            return "AC", "WA"
        return ("AC",)

    def _reference(self) -> Path | None:
        for program in self.submission.references[:MAX_REFERENCES]:
            path = self._write("reference", program)
            if self._verdict(SAMPLES, path) in self._passing:
                return path
        return None

    def _choose_python_and_reference(self, own: Path) -> Path:
        """`own` is the fix or, where there is none, the wrong program."""
        why = "does not run here"
        for python in self.submission.pythons:
            self.python = python
            verdict = self._verdict(SAMPLES, own)
            if verdict in ("CE", "RTE", "JE"):
                continue
            if verdict not in (self._passing if self.submission.fix else ("AC",)):
                why = "the fix fails a sample" if self.submission.fix else "already fails a sample"
            elif reference := self._reference():
                return reference
            else:
                why = "the reference fails a sample, or does not run here"
        raise LeftOut(why)

    def prepare(self) -> tuple[Path, Path, Path]:
        """The program to stress, the reference, and the accepted program that checks a catch."""
        if not self.submission.references:
            raise LeftOut("no other author's solution")
        receive(self.protocol.judge, self.problem, self._time_limit(), self.folder)
        shape = _document([*jury.JUDGE, "shape", PROBLEM], self.folder, STRESS_PATIENCE_SECONDS)
        self.has_many_answers = " free" in (shape.get("output") or "")
        wrong = self._write("wrong", self.submission.wrong)
        fix = self._write("fix", self.submission.fix) if self.submission.fix else None
        reference = self._choose_python_and_reference(fix or wrong)
        if fix and self.protocol.runs_fixes:
            return fix, reference, reference
        if fix and self._verdict(SAMPLES, wrong) != "AC":
            raise LeftOut("already fails a sample")
        return wrong, reference, fix or reference

    def _output(self, program: Path, given: Path) -> bytes:
        argv = [*jury.JUDGE, "run", str(program), str(given), f"--python={self.python}"]
        return subprocess.run(argv, cwd=self.folder, capture_output=True, check=False).stdout

    def _ruling(
        self, shown: dict[str, Any], verdict: str, subject: Path, accepted: Path
    ) -> tuple[Outcome, str]:
        if self.protocol.runs_fixes:
            return Outcome.BLAMED, ""
        content = (self.folder / shown["input_file"]).read_bytes()
        if (objections := jury.objections(self.problem, [content])) and objections[0]:
            return Outcome.ILLEGAL, objections[0]
        cases = self.folder / "testdata" / PROBLEM / "shown"
        cases.mkdir()
        (cases / "1.in").write_bytes(content)
        is_about_output = verdict in OUTPUT_VERDICTS
        if is_about_output and shown["answer_file"]:
            shutil.copy(self.folder / shown["answer_file"], cases / "1.ans")
        elif is_about_output:
            (cases / "1.ans").write_bytes(self._output(accepted, cases / "1.in"))
            if self._verdict("shown", subject) == "AC":
                return Outcome.SUSPECT, "the accepted program prints the same"
        else:
            (cases / "1.ans").touch()  # Any output is then as good as another.
        own = self._verdict("shown", accepted)
        if own == "AC" or (own in OUTPUT_VERDICTS and not is_about_output):
            return Outcome.CAUGHT, ""
        return Outcome.SUSPECT, f"the accepted program gets {own}"

    def run(self) -> Record:
        subject, reference, accepted = self.prepare()
        argv = [*self.protocol.judge, "stress", PROBLEM, str(subject)]
        argv += [f"--reference={reference}"] if self.protocol.has_reference else []
        argv += [f"--python={self.python}", f"--seed={SEED}"]
        argv += self.protocol.stress_options
        result = _document(argv, self.folder, STRESS_PATIENCE_SECONDS)
        record = Record(self.submission.name, Outcome.ERROR, python=self.python)
        record.has_many_answers = self.has_many_answers
        if "failure" not in result:
            record.why = str(result.get("error"))
            return record
        record.seconds = result["seconds"]
        record.tried = result["tried"]
        record.unread = len(result.get("unread") or ())
        if not (failure := result["failure"]):
            record.outcome = Outcome.PASSED if self.protocol.runs_fixes else Outcome.MISSED
            return record
        shown = failure.get("smallest") or failure
        record.verdict = failure["verdict"]
        record.is_certain = bool(failure.get("certain"))
        record.oracle = failure.get("oracle") or ""
        record.family = failure.get("family") or ""
        record.legal_by = shown.get("legal_by") or ""
        if not shown["input_file"] or record.verdict in ("CE", "JE"):
            record.why = failure["message"].replace("\n", "; ")
            return record
        content = (self.folder / shown["input_file"]).read_bytes()
        record.input_bytes = len(content)
        record.input_start = content[:SHOWN_BYTES].decode(errors="replace")
        record.outcome, record.why = self._ruling(shown, record.verdict, subject, accepted)
        return record


def run_trial(submission: Submission, protocol: Protocol, keep_in: Path | None) -> Record:
    with tempfile.TemporaryDirectory() as folder:
        try:
            record = Trial(submission, protocol, Path(folder)).run()
        except LeftOut as reason:
            return Record(submission.name, Outcome.LEFT_OUT, str(reason))
        if keep_in:
            shutil.copytree(folder, keep_in / submission.name, dirs_exist_ok=True)
        return record
