"""What a search has covered."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from judge.shapes.model import Shape
from judge.stress.legality import small_inputs
from judge.stress.model import Candidate, Trial, faulty
from judge.stress.search.reach_sample import ReachSample

# With nearly all cases dropped, the rest are of some special kind, and say little about others.
MIN_USABLE_SHARE = 0.1
HANDFUL = 10  # Fewer cases show nothing, unless the user or the bounds allow no more.


@dataclass
class Tally:
    checks_output: bool
    count_tests: Callable[[Candidate], int]
    tried: int = 0
    drawn: int = 0  # Of those tried, how many came from a shape.
    dropped: int = 0  # And how many could not be used.
    compared: int = 0  # And how many had their output checked.
    tests_run: int = 0  # Within the cases that could be used.
    tests_compared: int = 0
    why_dropped: str = ""  # Of the last.
    shape: Shape | None = None  # The last that was drawn from.
    slowest: Trial | None = None  # Of those that the plain build ran by themselves.
    compared_inputs: ReachSample = field(default_factory=ReachSample)
    run_inputs: ReachSample = field(default_factory=ReachSample)  # Compared or not.
    reference_fault: Trial | None = None  # The JE for the smallest legal input that it failed on.
    overloads: int = 0  # The legal inputs that it failed on by their size.

    def add(self, trial: Trial) -> None:
        candidate = trial.candidate
        self.tried += 1
        if candidate.is_drawn:
            self.drawn += 1
            self.shape = candidate.shape
        if trial.why_dropped:
            self.dropped += 1
            self.why_dropped = trial.why_dropped
            return
        tests = self.count_tests(candidate)
        self.tests_run += tests
        self.run_inputs.add(candidate.hardest_part)
        if trial.is_compared:
            self.compared += 1
            self.tests_compared += tests
            self.compared_inputs.add(candidate.hardest_part)
        self._add_reference_fault(trial)

    def add_time(self, trial: Trial) -> None:
        slowest = self.slowest.result.cpu_seconds if self.slowest else 0
        if not trial.why_dropped and (trial.program_seconds or 0) > slowest:
            self.slowest = trial

    def _add_reference_fault(self, trial: Trial) -> None:
        fault = trial.reference_fault
        known = self.reference_fault
        if not fault:
            return
        if fault.is_overload:
            self.overloads += 1
        elif not known or len(trial.candidate.input) < len(known.candidate.input):
            self.reference_fault = replace(faulty(trial.candidate, fault), standing=trial.standing)

    @property
    def usable(self) -> int:
        return self.tried - self.dropped

    def why_too_few(self, wanted: int) -> str:
        """Why passing these cases shows nothing, if it does not. The user asked for `wanted`."""
        is_tiny_share = self.usable < MIN_USABLE_SHARE * self.tried
        is_handful = self.usable < min(self.dropped, HANDFUL)
        if is_tiny_share or is_handful:
            return (
                f"{self.dropped} of {self.tried} inputs could not be used, which leaves too few "
                f"to tell\n{self._remedy()}\nthe last: {self.why_dropped}"
            )
        if self.checks_output and self.compared < min(self.usable - self.compared, HANDFUL):
            return (
                f"the reference answered only {self.compared} of {self.tried} inputs in time, "
                "which is too few to tell\ngive a --generator that makes smaller ones"
            )
        evidence = self.compared if self.checks_output else self.usable
        if evidence < HANDFUL and self.tried < wanted and not self._has_tried_every_input():
            return (
                "the time ran out with too few cases to tell\nmaking them, the reference or the "
                "program is slow; give more --seconds"
            )
        return ""

    def _has_tried_every_input(self) -> bool:
        if not self.shape:
            return False
        tried = self.compared_inputs if self.checks_output else self.run_inputs
        return set(small_inputs(self.shape)) <= set(tried.first)

    def _remedy(self) -> str:
        if self.drawn:
            return (
                "correct the bounds and rules (`judge shape PROBLEM --save`), or give --generator"
            )
        return "correct the generator or the validator"
