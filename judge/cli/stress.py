"""judge stress and judge shrink"""

import os
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import click

from judge.cli import INTERRUPTED, options
from judge.cli.shrink_input import beside_site, named_case, site_test_in
from judge.cli.stress_request import for_each_python, remember_scripts, requests_for
from judge.core.errors import InputError
from judge.execution.pool import Pool
from judge.judging.site_tests.whole_tests import SiteTest
from judge.problems.statement import statement_files
from judge.report import console
from judge.report import stress as report
from judge.stress import command, last
from judge.stress.model import Candidate, Provenance
from judge.stress.request import Request, plan_of
from judge.stress.search.budget import Budget
from judge.stress.summary.outcome import Stress

NOT_FOR_STRESS = ("random", "case", "warm", "fail_fast", "stderr")
COMMON = (
    click.option("--generator", metavar="COMMAND", help="Prints an input: 'gen.py {seed} 20'."),
    click.option(
        "--reference", type=click.Path(), help="A slow, sure solution; it gives the answers."
    ),
    click.option("--validator", type=click.Path(), help="Exits 0 or 42 on a legal input."),
    options.statement,
    click.option("--forget", is_flag=True, help="Drop the scripts of last time, and `last`."),
    click.option(
        "--shrink-seconds", type=float, default=10, metavar="S", help="Budget [default: 10]."
    ),
    click.option("--save", is_flag=True, help="Add the failing case to the problem's regression/."),
    click.option("--warm/--cold", default=True, help="Fork each case, or start each anew."),
)


def _common(function: Callable[..., Any]) -> Callable[..., Any]:
    for option in reversed(COMMON):
        function = option(function)
    return function


def _statement_flags(request: Request, given: str | None) -> list[str]:
    """One that is the problem's own by now need not be given again."""
    statement = request.statement
    if given is None or not statement:
        return []
    kept = statement_files.find_statement(request.problem)
    if kept and kept.read_bytes() == statement.given:
        return []
    return ["--statement", given if given == "-" else statement.name]


def _flags(request: Request) -> list[str]:
    flags = []
    for role in "generator", "reference", "validator":
        if path := getattr(request.scripts, role):
            flags += [f"--{role}", path]
    if not request.settings.warm:
        flags.append("--cold")
    return flags


def _budget_flags(budget: Budget, outcome: Stress) -> list[str]:
    """The stages of drawn cases share the budget, so only the same one reaches the same case."""
    if not outcome.drawn:
        is_bounded = budget.count or budget.seconds
        return ["--count", str(max(outcome.tried, 1))] if is_bounded else []
    given = {"--count": budget.count, "--seconds": budget.seconds}
    return [word for flag, value in given.items() if value for word in (flag, str(value))]


def _status(outcome: Stress) -> int:
    if outcome.interrupted:
        return INTERRUPTED
    return options.status_of(outcome.failure.verdict) if outcome.failure else 0


def _file(request: Request, words: tuple[str, ...]) -> str:
    """Return the program's path, as the user typed it if they did."""
    return (
        request.source.name
        if request.source.name in words
        else os.path.relpath(request.source.path)
    )


def _search(pool: Pool, request: Request) -> Stress:
    request = replace(request, tried_first=last.recalled(request))
    outcome = command.stress(pool, request)
    last.remember(request, outcome)
    remember_scripts(request)
    return outcome


def _as_text(request: Request, outcome: Stress, words: tuple[str, ...], given: str | None) -> str:
    """`given` is the value of --statement."""
    file = _file(request, words)
    arguments = words if words[-1] == file else (*words, file)
    flags = _flags(request) + _statement_flags(request, given)
    flags += _budget_flags(request.budget, outcome)
    again = options.command_line("stress", arguments, flags, request.settings, seed=outcome.seed)
    subject = "  ".join([*arguments[:-1], request.source.name])
    return report.as_text(outcome, subject, file, again)


@click.command()
@click.argument(
    "words", nargs=-1, metavar="[PROBLEM] [FILE]", shell_complete=options.complete_problem
)
@_common
@click.option("--count", type=int, metavar="N", help="Stop searching after N cases.")
@click.option("--seconds", type=float, metavar="S", help="Stop searching after S s [default: 10].")
@options.shared(but=NOT_FOR_STRESS)
@options.as_json
def stress(words: tuple[str, ...], *, as_json: bool, **chosen: Any) -> int:
    """Find an input that breaks a program, and shrink it.

    With no FILE, that is the problem's own solution. With no generator, inputs are drawn from the
    shape of the statement and the samples. With no reference, answers are not checked.
    """
    requests = for_each_python(requests_for(words, chosen))
    outcomes = []
    for request in requests:
        with request.settings.pool() as pool:
            outcome = _search(pool, request)
        outcomes.append(outcome)
        if not as_json:
            console.say(_as_text(request, outcome, words, chosen["statement"]))
        if outcome.interrupted:
            break
    worst = max(outcomes, key=_status)
    if as_json:
        names = [request.source.name for request in requests]
        console.say(report.as_json(worst, list(zip(names, outcomes, strict=False))))
    return _status(worst)


@click.command()
@click.argument(
    "words", nargs=-1, metavar="[PROBLEM] [FILE] INPUT", shell_complete=options.complete_problem
)
@click.option(
    "--answer", type=click.Path(), help="The input's answer, if it does not lie beside it."
)
@_common
@options.one_python
@options.shared(but=(*NOT_FOR_STRESS, "seed", "python"))
@options.as_json
def shrink(words: tuple[str, ...], answer: str | None, *, as_json: bool, **chosen: Any) -> int:
    """Make an input on which a program fails as small as can be.

    INPUT is a file, - for standard input, a case's name as `judge test` prints it, or `last`. It
    may be a test as Codeforces shows it, with its answer and the checker's line.
    """
    if not 2 <= len(words) <= 3:
        raise InputError(f"expected [PROBLEM] FILE INPUT, and got {len(words)} arguments")
    options.check_one_paste(chosen["statement"], words[-1:])
    request, *others = requests_for(words[:-1], chosen)
    if others:
        example = _file(request, words)
        raise InputError(f"{words[0]} has several solutions; name one after it, such as {example}")
    known = options.read_case_file(answer, raw=request.settings.raw) if answer else None
    test = SiteTest(b"", None)
    with request.settings.pool() as pool:
        if given := named_case(pool, request, words[-1]):
            given = given if known is None else replace(given, answer=known, tape=())
        else:
            test = site_test_in(request, words, known)
            given = Candidate(test.input, test.answer, provenance=Provenance.GIVEN)
        plan = plan_of(pool, request)
        outcome = command.shrink(pool, request, plan, given, assumes_tests=test.is_guess)
        outcome = beside_site(outcome, test)
        last.remember(request, outcome)
        name = "what is whole of the site's input" if test.kept else words[-1]
        lines = report.of_shrink(outcome, "  ".join(words[:-1]), _file(request, words), name)
        console.say(report.as_json(outcome) if as_json else lines)
    return _status(outcome)
