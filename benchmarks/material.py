"""Real problems, from a folder into which the user has fetched public repositories.

    FOLDER/atcoder-problems       Molmin/atcoder-problems
    FOLDER/CodeForces-Problems    zjx-kimi/CodeForces-Problems
    FOLDER/Mokav                  ASSERT-KTH/Mokav, with data/c4b_data.zip unpacked beside itself
    FOLDER/kth/YEAR               the packages of each KTH Challenge

The judge is tuned on one split, and figures are reported on the other. Whatever is in neither stays
a fair test of later releases.
"""

import csv
import html
import json
import random
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, TypeVar

import lxml.html
import yaml

SPLITS = ("tune", "report")
ATCODER_CONTESTS = {
    "tune": range(300),
    "report": (
        *(302, 306, 307, 308, 309, 311, 315, 317, 318, 320, 321, 322, 323, 324, 327, 328, 329),
        *(332, 333, 339, 341, 342, 345, 347, 348, 349, 352, 353, 354, 355, 359),
    ),
}
CODEFORCES_REMAINDERS = {"tune": (1, 2, 3), "report": (4,)}  # Of the folder's number, by 5.
KTH_YEARS = {"tune": range(2013, 2018), "report": range(2018, 2023)}
SEED = 1
LONGEST_CSV_FIELD = 10**9

FENCE = re.compile(r"```(input|output)(\d+)[^\n]*\n(.*?)```", re.DOTALL)
LINE_BREAK = re.compile(r"<br>$", re.MULTILINE)  # The mirror has it for an empty line of a sample.
INTERACTIVE = re.compile(r"interactive (?:problem|task)|is interactive|interaction", re.IGNORECASE)
CODEFORCES_SECTION = re.compile(r'<div class="(input|output)-specification">')

Item = TypeVar("Item")


class Sample(NamedTuple):
    input: bytes
    answer: bytes


@dataclass(frozen=True)
class Problem:
    name: str
    statement: str
    suffix: str  # Of a file that holds the statement.
    samples: tuple[Sample, ...]
    seconds: float | None = None  # The time limit, where the site gives one.
    package: Path | None = None
    site_id: str = ""  # Such as 1538A.


def shuffled(items: Iterable[Item]) -> list[Item]:
    """In the same random order each time, so that a larger sample holds any smaller one."""
    result = list(items)
    random.Random(SEED).shuffle(result)
    return result


def _lines(text: str) -> bytes:
    lines = text.strip("\r\n").splitlines()
    return "".join(line.rstrip() + "\n" for line in lines).encode()


def _fenced_samples(markdown: str) -> tuple[Sample, ...]:
    fences = {(role, number): _lines(text) for role, number, text in FENCE.findall(markdown)}
    numbers = [number for role, number in fences if role == "input"]
    return tuple(
        Sample(fences["input", number], fences["output", number])
        for number in numbers
        if ("output", number) in fences
    )


def _is_usable(problem: Problem) -> bool:
    return bool(problem.samples) and not INTERACTIVE.search(problem.statement)


def atcoder(folder: Path, split: str) -> Iterator[Problem]:
    pages = folder.glob("atcoder-problems/data/statement/abc[0-9][0-9][0-9]_*/en.md")
    for page in shuffled(sorted(pages)):
        name = page.parent.name
        if int(name[3:6]) not in ATCODER_CONTESTS[split]:
            continue
        markdown = page.read_text()
        seconds = json.loads(page.with_name("config.json").read_text())["time"]
        problem = Problem(name, markdown, ".md", _fenced_samples(markdown), seconds)
        if _is_usable(problem):
            yield problem


def mokav_table(folder: Path, name: str) -> list[dict[str, str]]:
    csv.field_size_limit(LONGEST_CSV_FIELD)
    with open(folder / f"Mokav/data/c4b_data/cb_{name}.csv", newline="") as file:
        return list(csv.DictReader(file))


def _codeforces_page(markdown: str) -> str:
    """The description holds the input and output sections too, without the site's headings."""
    description = markdown.removeprefix("## Description").partition("\n## ")[0]
    description = FENCE.sub("", description)

    def with_heading(section: re.Match[str]) -> str:
        return f'{section[0]}<div class="section-title">{section[1].title()}</div>'

    body = CODEFORCES_SECTION.sub(with_heading, description)
    return f'<html><body><div class="problem-statement">{body}</div></body></html>\n'


def codeforces(folder: Path, split: str) -> Iterator[Problem]:
    in_mokav = {"P" + row["fullname"] for row in mokav_table(folder, "problem")}
    for page in shuffled(sorted(folder.glob("CodeForces-Problems/[0-9]*/problem.md"))):
        number = int(page.parent.name)
        if number % 5 not in CODEFORCES_REMAINDERS[split]:
            continue
        site_id = re.search(r"pid: (\S+)", page.with_suffix(".yaml").read_text())
        if not site_id or (split == "tune" and site_id[1] in in_mokav):
            continue
        markdown = page.read_text()
        samples = _fenced_samples(html.unescape(LINE_BREAK.sub("", markdown)))
        if samples and not INTERACTIVE.search(markdown):
            statement = _codeforces_page(markdown)
            own_id = site_id[1].removeprefix("P")
            yield Problem(f"cf{number}", statement, ".html", samples, site_id=own_id)


def _preformatted(page: lxml.html.HtmlElement, role: str) -> list[bytes]:
    blocks = page.xpath(f'//div[@class="{role}"]/pre')
    return [_lines(block.text_content()) for block in blocks]


def mokav_problems(folder: Path) -> dict[str, Problem]:
    """By their ids in Mokav's tables. Each statement is the site's own page."""
    problems = {}
    for row in mokav_table(folder, "problem"):
        page = lxml.html.fromstring(re.sub(r"<br ?/?>", "\n", row["context"]))
        samples = tuple(map(Sample, _preformatted(page, "input"), _preformatted(page, "output")))
        limit = page.find_class("time-limit")[0].text_content()
        seconds = float(re.findall(r"[\d.]+", limit)[0])
        problem = Problem(row["fullname"], row["context"], ".html", samples, seconds)
        if _is_usable(problem):
            problems[row["id"]] = problem
    return problems


def package_setting(package: Path, key: str) -> str:
    settings = yaml.safe_load((package / "problem.yaml").read_text()) or {}
    return str(settings.get(key) or "")


def _package_samples(package: Path) -> tuple[Sample, ...]:
    inputs = sorted(package.glob("data/sample/*.in"))
    return tuple(
        Sample(file.read_bytes(), file.with_suffix(".ans").read_bytes())
        for file in inputs
        if file.with_suffix(".ans").exists()
    )


def icpc(folder: Path, split: str) -> Iterator[Problem]:
    years = [folder / "kth" / str(year) for year in KTH_YEARS[split]]
    packages = [file.parent for year in years for file in sorted(year.glob("*/problem.yaml"))]
    for package in shuffled(packages):
        english = [
            package / "problem_statement" / name for name in ("problem.en.tex", "problem.tex")
        ]
        statement = next(filter(Path.exists, english), None)
        samples = _package_samples(package)
        if not statement or not samples or "interactive" in package_setting(package, "validation"):
            continue
        name = f"kth{package.parent.name}-{package.name}"
        yield Problem(name, statement.read_text(errors="replace"), ".tex", samples, package=package)


SITES = {"atcoder": atcoder, "codeforces": codeforces, "icpc": icpc}
