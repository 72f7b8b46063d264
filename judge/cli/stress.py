"""judge stress and judge shrink"""

import os
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import click

from judge.cli import INTERRUPTED, options
from judge.cli.shrink_input import beside_site, named_case, site_test_in
from judge.core.errors import InputError
from judge.core.problem import Problem, programs_of
from judge.judging import last_failure
from judge.judging.settings import Settings
from judge.judging.site_tests.whole_tests import SiteTest
from judge.problems.statement import statement_files
from judge.problems.statement.text import statement_of
from judge.report import console
from judge.report import stress as report
from judge.stress import command, last, scripts
from judge.stress.model import Candidate, Provenance
from judge.stress.request import Request, problem_for
from judge.stress.scripts import Scripts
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


def _subject(problem: Problem) -> str:
    return f"{problem.root}/{problem.id}"


def _still_wanted(last: Scripts, problem: Problem, given: Scripts, settings: Settings) -> Scripts:
    """What is given now, and what the problem has of its own, comes before a remembered script."""
    replaced = {role for role, text in vars(given).items() if text}
    if settings.compare or programs_of(problem.judged_by):
        replaced |= {"checker", "interactor"}
    if problem.programs.validators:
        replaced.add("validator")
    return replace(last, **dict.fromkeys(replaced, ""))


def _require_usable(recalled: Scripts, file: str) -> None:
    if recalled.reference and os.path.abspath(recalled.reference) == os.path.abspath(file):
        raise InputError(
            f"{file} was the reference last time, and cannot check itself; "
            "give --reference FILE, or --forget"
        )
    if gone := [path for path in recalled.files().values() if not os.path.exists(path)]:
        raise InputError(
            f"{gone[0]}, which was given last time, is gone; give another, or --forget"
        )


def _recalled(problem: Problem, file: str, given: Scripts, settings: Settings) -> Scripts:
    """A problem with no generator of its own uses the last script of each role again."""
    if problem.generator:
        return Scripts()
    recalled = _still_wanted(scripts.remembered(_subject(problem)), problem, given, settings)
    _require_usable(recalled, file)
    if recalled:
        used = ", ".join(f"--{role} {path}" for role, path in vars(recalled).items() if path)
        console.note(f"as last time: {used}; --forget drops them")
    return recalled


def _request(name: str | None, file: str, chosen: dict[str, Any]) -> Request:
    own = {role: chosen.pop(role) or "" for role in ("generator", "reference", "validator")}
    given = Scripts(**own, checker=chosen["checker"] or "", interactor=chosen["interactor"] or "")
    limits = (chosen.pop(key, None) for key in ("count", "seconds", "shrink_seconds"))
    budget = Budget(*limits)
    save = chosen.pop("save")
    forget = chosen.pop("forget")
    given_statement = chosen.pop("statement")
    settings = Settings(**chosen)
    source = settings.source(file)
    problem = problem_for(name, source, raw=settings.raw)
    if forget:
        scripts.forget(_subject(problem))
        for slot in last_failure.SLOTS:
            last_failure.forget(source, slot)
    used = given.over(_recalled(problem, file, given, settings))
    settings = replace(settings, checker=used.checker or None, interactor=used.interactor or None)
    statement = statement_of(problem, given_statement)
    return Request(problem, source, settings, used, budget, save, console.progress, statement)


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


@click.command()
@options.problem_and_file
@_common
@click.option("--count", type=int, metavar="N", help="Stop searching after N cases.")
@click.option("--seconds", type=float, metavar="S", help="Stop searching after S s [default: 10].")
@options.shared(but=NOT_FOR_STRESS)
@options.as_json
def stress(words: tuple[str, ...], *, as_json: bool, **chosen: Any) -> int:
    """Find an input that breaks a program, and shrink it.

    With no generator, inputs are drawn from the shape of the statement and the samples. With no
    reference, answers are not checked.
    """
    statement = chosen["statement"]
    request = _request(*options.split(words), chosen)
    request = replace(request, tried_first=last.recalled(request))
    with request.settings.pool() as pool:
        outcome = command.stress(pool, request)
        last.remember(request, outcome)
        if request.scripts:
            memo = _subject(request.problem)
            scripts.remember(memo, request.scripts.over(scripts.remembered(memo)))
        flags = _flags(request) + _statement_flags(request, statement)
        flags += _budget_flags(request.budget, outcome)
        again = options.command_line("stress", words, flags, request.settings, seed=outcome.seed)
        subject = "  ".join(words)
        lines = report.as_text(outcome, subject, words[-1], again)
        console.say(report.as_json(outcome) if as_json else lines)
    return _status(outcome)


@click.command()
@click.argument(
    "words", nargs=-1, metavar="[PROBLEM] FILE INPUT", shell_complete=options.complete_problem
)
@click.option(
    "--answer", type=click.Path(), help="The input's answer, if it does not lie beside it."
)
@_common
@options.shared(but=(*NOT_FOR_STRESS, "seed"))
@options.as_json
def shrink(words: tuple[str, ...], answer: str | None, *, as_json: bool, **chosen: Any) -> int:
    """Make an input on which a program fails as small as can be.

    INPUT is a file, - for standard input, the name of one of the problem's cases, or `last`. It
    may be a test as Codeforces shows it, with its answer and the checker's line.
    """
    if not 2 <= len(words) <= 3:
        raise InputError(f"expected [PROBLEM] FILE INPUT, and got {len(words)} arguments")
    options.check_one_paste(chosen["statement"], words[-1:])
    request = _request(*options.split(words[:-1]), chosen)
    known = options.read_case_file(answer, raw=request.settings.raw) if answer else None
    test = SiteTest(b"", None)
    if given := named_case(request, words[-1]):
        given = given if known is None else replace(given, answer=known)
    else:
        test = site_test_in(request, words, known)
        given = Candidate(test.input, test.answer, provenance=Provenance.GIVEN)
    with request.settings.pool() as pool:
        outcome = beside_site(
            command.shrink(pool, request, given, assumes_tests=test.is_guess), test
        )
        last.remember(request, outcome)
        name = "what is whole of the site's input" if test.kept else words[-1]
        lines = report.of_shrink(outcome, "  ".join(words[:-1]), words[-2], name)
        console.say(report.as_json(outcome) if as_json else lines)
    return _status(outcome)
