"""Grading a folder of programs: the table, the gradebook and the page."""

import csv
import shutil
import sys
from pathlib import Path

import pytest
from support import document, judge, need, need_python, write

from judge.model import Difference, Limits, Result, Run, Verdict
from judge.report.html import runs_page

MARKUP = "</script><img src=x onerror=document.title='broken'>"
CLASS = {
    "class/red/sol.py": "print(input())",
    "class/=1+1.py": "print(2)",
    "class/blue.py": "(",
    "class/green.sh": "cat",
    "class/<b>bold.py": f"import sys\nprint({MARKUP!r})\nprint({MARKUP!r}, file=sys.stderr)",
    "class/essay.pdf": b"%PDF\0",
}


def test_every_program_is_judged_and_tabled(hello):
    write(CLASS)
    done = judge("test", "hello", "class", "--csv", "marks.csv", "--html", "page.html", status=1)
    assert "skipped class/essay.pdf" in done.stderr and "2 of 5 accepted" in done.stdout
    with open("marks.csv", newline="") as file:
        marks = {
            row["submission"]: (row["verdict"], row["passed"], row["total"], row["1"])
            for row in csv.DictReader(file)
        }
    assert marks["'=1+1.py"] == ("WA", "0", "1", "WA") and marks["blue.py"] == ("CE", "0", "1", "")
    assert marks["red/sol.py"] == marks["green.sh"] == ("AC", "1", "1", "AC")
    page = Path("page.html").read_text()
    assert (
        "<img" not in page
        and "<b>bold" not in page
        and "http" not in page.replace("http-equiv", "")
    )


def test_a_missing_compiler_stops_nobody_else(hello):
    write({"class/a.c": "int main() {}", "class/b.py": "print(input())"})
    runs = document("test", "hello", "class", env={"PATH": "/nowhere"}, status=3)["runs"]
    assert [run["verdict"] for run in runs] == ["JE", "AC"]


@pytest.fixture
def phone(here):
    """Opens a page of the current folder on a small screen; it may ask for nothing else."""
    need("chromium")
    flags = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        page, trouble = browser.new_page(viewport={"width": 375, "height": 700}), []
        page.on("request", lambda r: r.url.endswith(".html") or trouble.append(r.url))
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("console", lambda message: trouble.append(message.text))

        def show(name):
            page.goto((here / name).as_uri())
            assert page.evaluate("document.documentElement.scrollWidth") <= 375
            return page

        yield show
        assert not trouble
        browser.close()


@pytest.mark.outside
def test_the_page_shows_what_is_behind_a_failure_as_text(hello, phone):
    write(CLASS)
    need_python("3.8")
    judge("test", "hello", "class", "--python", f"3.8,{sys.executable}", "--html", "page.html")
    page = phone("page.html")
    assert page.locator("#matrix th").count() > 3 and page.get_attribute(".plot .failed", "d")
    page.locator(".grid tr", has_text="<b>bold.py").first.locator("button").click()
    shown = page.locator("dialog").inner_text()
    assert all(words in shown for words in ("hello world⏎", "stderr", MARKUP, "<b>bold.py"))
    assert page.title() != "broken" and page.locator("img").count() == 0


@pytest.mark.outside
def test_a_page_of_200_submissions_by_100_cases(phone):
    def result(student, case):
        wrong = Difference(1, 1, b"a\n", b"%d\n" % student) if (student + case) % 4 == 0 else None
        verdict = Verdict.WA if wrong else Verdict.AC
        return Result(f"case{case}", verdict, case / 100, 0, 9, "", wrong, b"%d " % case * 500)

    rows = [tuple(result(student, case) for case in range(100)) for student in range(200)]
    runs = [Run("p", f"s{i}.py", "C", Verdict.WA, row, Limits(1)) for i, row in enumerate(rows)]
    write({"page.html": runs_page(runs).encode()})
    assert Path("page.html").stat().st_size < 2_000_000
    page = phone("page.html")
    page.locator(".grid tr").last.locator("button").last.click()
    assert all(
        words in page.locator("dialog").inner_text() for words in ("s199.py", "case97", "199⏎")
    )


@pytest.mark.outside
def test_the_board_has_the_same_look(hello, phone):
    judge("contest", "start", "hello", "--minutes", 9, status=0)
    judge("contest", "submit", "A", "echo.py", "--name", MARKUP, status=0)
    judge("contest", "board", "--html", "board.html", status=0)
    page = phone("board.html")
    assert MARKUP in page.inner_text("table") and page.locator("td.good").count() == 1
