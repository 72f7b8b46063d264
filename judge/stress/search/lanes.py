"""Sharing a stage between its sources. Work is counted, so that a seed gives the same order."""

from collections.abc import Iterable
from dataclasses import dataclass

from judge.stress.model import Trial
from judge.stress.search.rounds import RoundRunner
from judge.stress.sources.source import CaseSource

# Work is counted in runs of a quick program on a tiny input. One costs about as much as these.
BYTES_PER_RUN = 1500
SECONDS_PER_RUN = 0.0005


@dataclass
class Lane:
    """How far one source has come. A later stage may go on from there."""

    source: CaseSource
    runner: RoundRunner
    next_index: int = 0
    work: float = 0  # In this stage.

    def observe(self, trial: Trial) -> None:
        self.next_index = trial.candidate.index + 1
        self.work += 1 + len(trial.candidate.input) / BYTES_PER_RUN
        self.source.observe(trial)

    def end_round(self, seconds: float) -> None:
        self.source.end_round(seconds)
        self.work += seconds / SECONDS_PER_RUN if self.source.is_slow else 1


def next_lane(lanes: Iterable[Lane]) -> Lane | None:
    """Return the lane that is furthest behind its share."""
    open_lanes = (lane for lane in lanes if not lane.source.is_exhausted)
    return min(open_lanes, key=lambda lane: lane.work / lane.source.weight, default=None)
