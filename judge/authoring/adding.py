"""`judge add`: a case of the user's own, checked and stored with its problem."""

import os
from contextlib import suppress
from functools import partial
from pathlib import Path

from judge.core import data
from judge.core.errors import InputError, JudgeError
from judge.core.notes import note
from judge.core.problem import Case, Problem, Source
from judge.execution.pool import Pool
from judge.judging.reference import Reference, like_stored
from judge.judging.settings import Settings
from judge.judging.validation import Validator
from judge.problems import finding
from judge.problems.formats import beside, workspace
from judge.problems.saving import folder_for_new_cases, paths_for, save_case


def problem_named(word: str | None) -> Problem:
    """Load the named problem, or else that of the current folder, or the workspace's only one."""
    if word and finding.is_program(word):
        file = Path(os.path.abspath(Settings().source(word).path))
        return finding.find_for(Path(word)) or beside.empty(file)
    if word:
        return finding.load(word)
    if workspace.find() != Path.cwd():
        with suppress(InputError):
            return finding.load(Path.cwd())
    root = workspace.find()
    own = workspace.own_ids(root) if root else []
    if len(own) != 1:
        choices = f", such as {', '.join(own[:12])}" if own else ""
        raise InputError(
            f"name the problem or your source file{choices}: judge add PROBLEM INPUT ANSWER"
        )
    return finding.load(own[0])


def _reference_answer(pool: Pool, problem: Problem, case: Case, named: Source | None) -> bytes:
    if not (source := named or problem.programs.reference):
        fix = "give ANSWER too, or --reference FILE"
        raise InputError(f"{problem.id} has no reference solution to answer it; {fix}")
    answer = pool.call(partial(Reference(pool, problem, source).answer, seconds=60), case)
    if answer.content is None:
        raise JudgeError(answer.fault)
    note(f"the answer is what {source.name} prints")
    return answer.content


def add_case(
    pool: Pool, problem: Problem, given: bytes, answer: bytes | None, reference: Source | None
) -> tuple[Path, Path | None]:
    folder = folder_for_new_cases(problem)
    if reference and (answer is not None or problem.interactive):
        cause = "it is interactive" if answer is None else "ANSWER is given"
        raise InputError(f"--reference does not apply to this case of {problem.id}: {cause}")
    case = like_stored(problem, "added", given)
    if why := Validator(pool, problem).objection(case):
        raise InputError(f"that is not a legal input of {problem.id}, so nothing was added: {why}")
    if answer is None and not problem.interactive:
        answer = _reference_answer(pool, problem, case, reference)
    stored = paths_for(folder, given)[1]
    if stored.exists() and data.read(stored) != answer:
        raise InputError(f"that input is stored already, with another answer; edit {stored}")
    return save_case(folder, given, answer)
