"""Is this a legal input? Asks the problem's validators, whichever kind they are."""

from judge import data
from judge.checkers import styles
from judge.errors import JudgeError
from judge.execution.pool import Pool, Worker
from judge.generation import Generator
from judge.invoke import Invocation, breakdown, invoke
from judge.languages.build import build_helper
from judge.model import Case, Problem, helper_limits


class Validator:
    def __init__(self, pool: Pool, problem: Problem) -> None:
        self.pool = pool
        self.module = Generator(problem.generator) if problem.generator else None
        built = pool.map(lambda w, s: build_helper(w, s, "validator"), problem.validators)
        self.programs = [Invocation(program, helper_limits(60), warm=True) for program in built]
        self.exists = bool(self.programs or (self.module and self.module.can_validate))

    def _ask(self, worker: Worker, case: Case) -> str | None:
        flags = dict(case.validator_args)
        for how in self.programs:
            name = how.program.name.rpartition("/")[2]
            args = flags.get(name) or flags.get(name.rpartition(".")[0]) or flags.get("", ())
            with invoke(worker, how, case.input, args) as done:
                usage = done.usage
                words = (usage.stderr or done.stdout.read(data.EXCERPT)).decode(errors="replace")
            if usage.stopped:
                raise JudgeError(breakdown("validator", how, usage))
            if usage.status != 42 and (usage.status or styles(how.program) == ("kattis",)):
                last = words.strip().rpartition("\n")[2]
                return f"{name}: {last or f'exit status {usage.status}'}"
        return None

    def objection(self, case: Case) -> str | None:
        """Why the case's input is not legal, if it is not."""
        own = self.module.objection(data.read(case.input)) if self.module else None
        return own or (self.pool.call(self._ask, case) if self.programs else None)
