"""Where an input's answer comes from: its generator, or a reference."""

import time
from collections.abc import Sequence
from dataclasses import replace

from judge.core.errors import JudgeError, describe
from judge.core.problem import Problem, Source
from judge.execution.pool import Pool, Worker
from judge.judging.reference import Reference, like_stored
from judge.languages.batches import Batches
from judge.stress.model import Candidate, Fault, as_case
from judge.stress.oracles.capacity import Capacity
from judge.stress.oracles.undefined import SanitizedReference
from judge.stress.oracles.usual_answers import UsualAnswers

BATCH_SECONDS = 0.6  # A batch that holds a case which is too slow for the reference is lost time.


class Answers:
    """With no reference, an input has only the answer that it came with."""

    name = ""  # The reference's.

    def __init__(self, *, trusts_generator: bool = False) -> None:
        self.trusts_generator = trusts_generator

    @property
    def has_reference(self) -> bool:
        return bool(self.name)

    def is_wanted_for(self, candidate: Candidate) -> bool:
        """Is the reference still to be asked?"""
        if candidate.fault or candidate.is_run_only or candidate.has_reference_answer:
            return False
        is_answered = candidate.answer is not None and self.trusts_generator
        return self.has_reference and not is_answered

    def ask(self, worker: Worker, candidate: Candidate, seconds: float | None = None) -> Candidate:
        """Return the candidate with the reference's answer, or else with a fault."""
        return candidate

    def answered(self, worker: Worker, candidate: Candidate) -> Candidate:
        """Ask the reference if it is wanted. A drawn input that is beyond it is only run."""
        return candidate

    def answered_in_batch(self, worker: Worker, candidates: Sequence[Candidate]) -> list[Candidate]:
        """Answer what one batch can, and leave the others as they are."""
        return list(candidates)

    def prepare_sanitizers(self) -> None:
        """Call this in the main thread, before `undefined_behaviour`."""

    def undefined_behaviour(self, worker: Worker, candidate: Candidate) -> str:
        """Return what sanitizers find in the reference's run on this input, if anything."""
        return ""


class ReferenceAnswers(Answers):
    """`usual` tells odd answers from others, and is given where legality is in doubt."""

    def __init__(
        self,
        pool: Pool,
        problem: Problem,
        source: Source,
        reference: Reference,
        usual: UsualAnswers | None,
        *,
        trusts_generator: bool,
        in_batches: bool,
    ) -> None:
        super().__init__(trusts_generator=trusts_generator)
        self.name = reference.how.program.name
        self._reference = reference
        self._usual = usual
        self._usual_case = like_stored(problem, "stress")
        self._capacity = Capacity(problem.limits.cpu_seconds)
        self._sanitized = SanitizedReference(pool, problem, source)
        seconds = min(problem.limits.cpu_seconds, BATCH_SECONDS)
        limits = replace(reference.how.limits, cpu_seconds=seconds, fixed_wall_seconds=None)
        how = reference.how._replace(limits=limits, warm=in_batches)
        self._batches = Batches(pool, how, problem.files.input)

    def ask(self, worker: Worker, candidate: Candidate, seconds: float | None = None) -> Candidate:
        started = time.monotonic()
        try:
            answer = self._reference.answer(worker, as_case(candidate, self._usual_case), seconds)
        except (JudgeError, OSError) as error:
            return replace(candidate, answer=None, fault=Fault("machine", describe(error)))
        if answer.content is None:
            is_overload = answer.is_exhausted or candidate.is_large
            fault = Fault("reference", answer.fault, answer.timed_out, is_overload)
            return replace(candidate, answer=None, fault=fault)
        if candidate.stored and not candidate.is_large:
            self._capacity.note_stored_case(time.monotonic() - started)
        return self._with_answer(candidate, answer.content)

    def answered(self, worker: Worker, candidate: Candidate) -> Candidate:
        candidate = self._within_capacity(candidate)
        if not self.is_wanted_for(candidate):
            return candidate
        if not candidate.is_drawn:
            return self.ask(worker, candidate)
        asked = self.ask(worker, candidate, self._capacity.seconds_for(candidate.hardest_part))
        if not asked.fault or not asked.fault.timed_out:
            return asked
        if not candidate.is_pack:  # Its tests may only be too many.
            self._capacity.note_time_out(candidate.input)
        return replace(asked, fault=None, is_run_only=True)

    def answered_in_batch(self, worker: Worker, candidates: Sequence[Candidate]) -> list[Candidate]:
        answered = list(map(self._within_capacity, candidates))
        wanted = [index for index, each in enumerate(answered) if self.is_wanted_for(each)]
        cases = [(self._usual_case.args, answered[index].input) for index in wanted]
        for index, output in zip(wanted, self._batches.run(worker, cases), strict=True):
            if output is not None:
                answered[index] = self._with_answer(answered[index], output)
        return answered

    def prepare_sanitizers(self) -> None:
        self._sanitized.build()

    def undefined_behaviour(self, worker: Worker, candidate: Candidate) -> str:
        if not candidate.has_reference_answer:
            return ""
        return self._sanitized.finding(worker, as_case(candidate, self._usual_case))

    def _within_capacity(self, candidate: Candidate) -> Candidate:
        is_limited = candidate.is_drawn and self.is_wanted_for(candidate)
        if is_limited and not self._capacity.allows(candidate.hardest_part):
            return replace(candidate, is_run_only=True)
        return candidate

    def _with_answer(self, candidate: Candidate, answer: bytes) -> Candidate:
        """An odd answer shows that an input of the judge's making is illegal."""
        if self._usual and candidate.is_made_by_judge and (why := self._usual.oddity(answer)):
            return replace(candidate, answer=None, fault=Fault("reference", why))
        if candidate.is_drawn:
            self._capacity.note_answer(candidate.hardest_part)
        return replace(candidate, answer=answer, has_reference_answer=True)
