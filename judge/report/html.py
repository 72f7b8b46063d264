"""Self-contained pages. Jinja escapes the markup, and the scripts only ever set text."""

import base64
import functools
import hashlib
import time
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import jinja2
from markupsafe import Markup

from judge.core.model import Run
from judge.core.verdict import OVERRUN
from judge.report import account, amounts, html_evidence, html_grid, text
from judge.report.html_views import Again, Views
from judge.report.visible import printable

if TYPE_CHECKING:
    from judge.training.contest import Contest

TEMPLATES = Path(__file__).with_name("templates")


def _isolated_name(name: str) -> Markup:
    """A right-to-left name must not draw the words around it into its own direction."""
    return Markup("<bdi>{}</bdi>").format(text.name(name))


@functools.cache
def environment() -> jinja2.Environment:
    jinja = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    scripts = {path.name: path.read_text("utf-8") for path in sorted(TEMPLATES.glob("*.js"))}
    digests = (hashlib.sha256(script.encode()).digest() for script in scripts.values())
    jinja.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    jinja.filters["name"] = _isolated_name
    jinja.globals.update(
        scripts=scripts,
        digests=[base64.b64encode(digest).decode() for digest in digests],
        account=account,
        amounts=amounts,
        text=text,
        printable=printable,
        evidence=html_evidence,
    )
    return jinja


def render(template: str, **values: object) -> str:
    """A page from a template that extends page.html, which needs a `title`."""
    return environment().get_template(template).render(values)


def runs_page(runs: Sequence[Run], again: Again = lambda run, case: "") -> str:
    rows = html_grid.rows_of(runs)
    grids = html_grid.grids_of(rows)
    (interpreters, matrix) = html_grid.matrix_of(rows)
    return render(
        "runs.html",
        title=", ".join(dict.fromkeys(grid.problem for grid in grids)),
        accepted=account.accepted(runs, "program"),
        chosen_cases=account.chosen_cases(runs),
        grids=grids,
        interpreters=interpreters,
        matrix=matrix,
        views=Views(grids, again),
        again=again,
        case_cell=html_grid.case_cell,
        style_of=html_grid.style_of,
        overrun=OVERRUN,
    )


def _moment(seconds: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M:%S %Z", time.localtime(seconds))


def board_page(contest: "Contest") -> str:
    """A file does not count down, so it gives times of day and not the time that is left."""
    from judge.report import training

    return render(
        "board.html",
        title=f"Contest {contest.id}",
        made=_moment(time.time()),
        ends=_moment(contest.ends),
        contest=contest,
        training=training,
    )
