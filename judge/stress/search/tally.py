"""What a search has covered."""

from dataclasses import dataclass

from judge.shapes.model import Shape
from judge.stress.candidate import Trial


@dataclass
class Tally:
    tried: int = 0
    drawn: int = 0  # Of those tried, how many came from a shape.
    dropped: int = 0  # And how many could not be used.
    why_dropped: str = ""  # Of the last.
    shape: Shape | None = None  # The last that was drawn from.

    def add(self, trial: Trial) -> None:
        self.tried += 1
        if trial.candidate.is_drawn:
            self.drawn += 1
            self.shape = trial.candidate.drawn_from
        if trial.why_dropped:
            self.dropped += 1
            self.why_dropped = trial.why_dropped

    def why_too_few(self) -> str:
        """Why passing these cases shows nothing, if it does not."""
        if not self.tried:
            return (
                "the time ran out before any case was judged: making it, the reference or the "
                "program is slow; give more --seconds"
            )
        if self.drawn and self.dropped == self.tried:
            return f"none of the {self.tried} drawn inputs could be used: {self.why_dropped}"
        return ""
