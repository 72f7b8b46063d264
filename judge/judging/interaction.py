"""Run a submission and an interactor together, each reading what the other writes.

The judge holds the submission's output open until it has dealt with the submission's end. So an
interactor that rejects before then has not merely run out of input, and has really failed first.
"""

import selectors
from contextlib import ExitStack
from dataclasses import replace

from judge.core import verdict
from judge.core.errors import JudgeError
from judge.core.model import Style, Usage, Verdict
from judge.core.problem import Checkers, Interactor
from judge.core.verdict import Ruling
from judge.execution.client import Launcher
from judge.execution.memory import memory_file
from judge.execution.pool import Worker
from judge.judging.checkers.checker_files import INTERACTOR_LOG, lay_programs, write_checker_files
from judge.judging.checkers.conventions import styles
from judge.judging.checkers.credit import is_plain_accept
from judge.judging.checkers.read_ruling import read_ruling
from judge.judging.checkers.run_checker import check
from judge.judging.conversation import Channel, relay_until_one_ends
from judge.judging.job import Outcome, Pass
from judge.judging.transcript import Transcript
from judge.languages.invoke import Invocation, lay_files, open_output, without_build_paths
from judge.languages.program import Program

EXIT_SECONDS = 1  # From closing its output to having exited, for an interactor.
IDLE_SHARE = 0.5  # A program that computes for less of its wall limit has mostly been waiting.
MAX_HARMLESS_RELAYS = 1000  # To pass on so many takes the judge under a tenth of a second.
BOTH_WAIT = "both sides were waiting for the other to write; is there a missing flush?"


def _ends_within(launcher: Launcher, seconds: float) -> bool:
    with selectors.PollSelector() as selector:
        selector.register(launcher, selectors.EVENT_READ)
        return bool(selector.select(seconds))


def _style_of(interactor: Interactor[Program]) -> Style:
    if interactor.checkers:
        return "testlib"  # Only there does an interactor leave a log for a checker.
    style = styles(interactor.program)[0]
    if style == "cms":
        raise JudgeError("an interactor cannot follow the CMS convention; use kattis or testlib")
    return style


def _patient_invocation(interactor: Interactor[Program], run: Pass) -> Invocation:
    """The interactor gets its own time, and also all that it may wait for the submission."""
    seconds = interactor.limits.cpu_seconds + run.limits.wall_seconds
    limits = replace(interactor.limits, cpu_seconds=seconds, fixed_wall_seconds=seconds + 1)
    return Invocation(interactor.program, limits)


class _Interaction:
    """The two programs of one pass. `player` runs the submission, and `partner` the interactor."""

    def __init__(
        self, worker: Worker, run: Pass, interactor: Interactor[Program], stack: ExitStack
    ) -> None:
        self.run = run
        self.player = worker.launcher()
        self.partner = worker.launcher("partner")
        self.interactor = _patient_invocation(interactor, run)
        self.style = _style_of(interactor)
        self.was_partner_cancelled = False
        self.transcript = Transcript()
        rules = run.job.rules
        recorded = self.transcript if rules.transcript or rules.records_last_words else None
        self.from_player = Channel(stack, b">", recorded)
        self.from_partner = Channel(stack, b"<", recorded)

    def start(self) -> None:
        case = self.run.job.case
        lay_programs(self.partner.scratch, self.interactor.program, self.run.job.shown_to_checker)
        lay_files(self.player.scratch, self.run.how.program, case.files)
        args = write_checker_files(self.partner.scratch, case, self.style, interactive=True)
        self.partner.start(
            self.interactor.command(args)._replace(piped=True, partner=self.player.pid),
            self.from_player.listener_end.fileno(),
            self.from_partner.speaker_end.fileno(),
        )
        self.player.start(
            self.run.how.command(case.args)._replace(partner=self.partner.pid),
            self.from_partner.listener_end.fileno(),
            self.from_player.speaker_end.fileno(),
        )
        self.from_partner.speaker_end.close()

    def finish(self) -> tuple[Usage, Ruling]:
        """Wait for both programs. Returns what the submission used, and the ruling on the two."""
        if self._wait_for(self.partner, self.player) is self.partner:
            return self._after_the_interactor()
        return self._after_the_submission()

    def _wait_for(self, *running: Launcher) -> Launcher:
        return relay_until_one_ends(running, [self.from_player, self.from_partner])

    def _interactor_ruling(self) -> Ruling:
        usage = self.partner.finish()
        return read_ruling("interactor", self.interactor, self.style, usage, self.partner.scratch)

    def _after_the_interactor(self) -> tuple[Usage, Ruling]:
        theirs = self._interactor_ruling()
        self.from_player.has_listener = False
        if theirs.verdict != Verdict.AC:
            self.player.cancel()
        self._wait_for(self.player)
        usage = self.player.finish()
        failure = verdict.of_usage(usage, self.run.limits)
        return usage, verdict.of_interaction(theirs, failure, interactor_first=True)

    def _after_the_submission(self) -> tuple[Usage, Ruling]:
        usage = self.player.finish()
        self.from_partner.has_listener = False
        failure = verdict.of_usage(usage, self.run.limits)
        interactor_first = False
        if not failure:
            self.from_player.speaker_end.close()
            self._wait_for(self.partner)
        elif self.from_partner.is_closed() and _ends_within(self.partner, EXIT_SECONDS):
            # The submission failed on reading past the interactor's last word.
            interactor_first = True
        else:
            self.partner.cancel()
            self.was_partner_cancelled = True
        theirs = self._interactor_ruling()
        return usage, verdict.of_interaction(theirs, failure, interactor_first=interactor_first)


def _shown_part(transcript: Transcript, run: Pass, ruling: Ruling) -> bytes:
    if run.job.rules.transcript:
        return transcript.whole()
    return b"" if ruling.verdict == Verdict.AC else transcript.end()


def judge_interaction(worker: Worker, run: Pass, interactor: Interactor[Program]) -> Outcome:
    """Judge one pass of an interactive problem. Any checkers then read the interactor's log."""
    with ExitStack() as stack:
        interaction = _Interaction(worker, run, interactor, stack)
        interaction.start()
        usage, ruling = interaction.finish()
    if ruling.verdict == Verdict.AC and interactor.checkers:
        with open_output(interaction.partner.scratch / INTERACTOR_LOG) or memory_file() as log:
            checked = check(
                worker, Checkers(interactor.checkers, interactor.limits), run.job.case, log
            )
        # A checker that simply accepts leaves the interactor's score as it is.
        ruling = ruling._replace(message=checked.message) if is_plain_accept(checked) else checked
    usage = without_build_paths(usage, run.how.program)
    is_late = ruling.verdict == Verdict.TLE
    is_wall_stop = is_late and usage.stopped == "wall"
    is_idle = usage.cpu_seconds < IDLE_SHARE * run.limits.wall_seconds and not usage.starved
    has_deadlock = is_wall_stop and is_idle and interaction.was_partner_cancelled
    return Outcome(
        usage,
        ruling,
        interaction.player.scratch,
        transcript=_shown_part(interaction.transcript, run, ruling),
        cause=BOTH_WAIT if has_deadlock else "",
        was_slowed=is_late and interaction.transcript.count > MAX_HARMLESS_RELAYS,
    )
