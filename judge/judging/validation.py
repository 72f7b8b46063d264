"""Is this a legal input? Asks the problem's validators, whichever kind they are."""

from collections.abc import Sequence
from functools import partial
from itertools import product

from judge.core import data
from judge.core.errors import JudgeError
from judge.core.model import Data, helper_limits
from judge.core.notes import note
from judge.core.problem import Case, Problem
from judge.execution.pool import Pool, Worker
from judge.judging.checkers.conventions import styles
from judge.languages.build import build_helper
from judge.languages.invoke import Invocation, failure_message, invoke
from judge.problems.generation import module_of
from judge.problems.shape_of import saved_shape


class Validator:
    def __init__(self, pool: Pool, problem: Problem) -> None:
        self.pool = pool
        self.module = module_of(pool, problem)
        sources = problem.programs.validators
        built = pool.map(partial(build_helper, role="validator"), sources)
        self.programs = {
            source.path: Invocation(program, helper_limits(60), warm=True)
            for source, program in zip(sources, built, strict=True)
        }
        self.is_program = bool(self.programs or (self.module and self.module.has("validate")))
        self.shape = None if self.is_program else saved_shape(problem)
        self.exists = self.is_program or bool(self.shape)
        self.group_args: dict[str, list[tuple[str, ...]]] = {}  # By case.
        for group in problem.scoring.top.groups() if problem.scoring else ():
            for name in group.cases() if group.validator_args else ():
                self.group_args.setdefault(name, []).append(group.validator_args)

    def ask_programs(self, worker: Worker, case: Case) -> str | None:
        flags = dict(case.validator_args)
        extras = self.group_args.get(case.name, [()])
        for (path, how), extra in product(self.programs.items(), extras):
            args = flags.get(path.name) or flags.get(path.stem) or flags.get("", ())
            with invoke(worker, how, case.input, (*args, *extra, *case.args), case.files) as done:
                usage = done.usage
                words = (usage.stderr or done.stdout.read(data.EXCERPT)).decode(errors="replace")
            if usage.stopped:
                raise JudgeError(failure_message("validator", how, usage))
            is_kattis_ok = usage.status == 42 and how.program.style != "testlib"
            if not is_kattis_ok and (usage.status or styles(how.program) == ("kattis",)):
                last = words.strip().rpartition("\n")[2]
                return f"{' '.join([path.name, *extra])}: {last or f'exit status {usage.status}'}"
        return None

    def ask_here(self, given: Data) -> str | None:
        """The shape's or the generator module's objection. Only the main thread may ask."""
        if self.shape:
            from judge.shapes.checking import objection

            return objection(self.shape, data.read(given))
        return self.module.objection(data.read(given)) if self.module else None

    def objection(self, case: Case) -> str | None:
        """Why the case's input is not legal, if it is not."""
        own = self.ask_here(case.input)
        return own or (self.pool.call(self.ask_programs, case) if self.programs else None)


def without_illegal_saved_cases(pool: Pool, problem: Problem, cases: Sequence[Case]) -> list[Case]:
    """A failure that was saved under an earlier validator must not be passed on to others."""
    saved = [case for case in cases if case.is_saved_failure]
    validator = Validator(pool, problem) if saved else None
    illegal = {c.name: why for c in saved if validator and (why := validator.objection(c))}
    for name, why in illegal.items():
        note(f"left out {name}, which is no longer legal: {why}")
    return [case for case in cases if case.name not in illegal]
