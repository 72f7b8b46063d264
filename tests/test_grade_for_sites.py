"""Marks and pages that go back to the course site."""

import csv
import zipfile
from pathlib import Path

import pytest
from support import judge, refusal, write

RIGHT = "print(input())\n"
BOTH = "--gradebook", "marks.csv", "--feedback", "pages.zip"


@pytest.fixture(autouse=True)
def problem(here):
    write({"echo/secret.in": "31337\n", "echo/secret.ans": "31337\n"})


def graded(files, *options):
    write({f"class/{name}": code for name, code in files.items()})
    return judge("grade", "class", "echo", "--time-limit", 8, *options)


def rows():
    return list(csv.reader(Path("marks.csv").read_text().splitlines()))


def pages():
    with zipfile.ZipFile("pages.zip") as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def test_canvas():
    files = {
        "leeann_LATE_123_4567_echo-1.py": RIGHT,
        "=kim_124_4568_echo.py": "",
        "cy_125_text.html": "",
    }
    done = graded(files, *BOTH)
    assert rows() == [
        ["Student", "ID", "Section", "echo"],
        ["Points Possible", "", "", "1"],
        ["'=kim", "124", "", "0"],
        ["cy", "125", "", "0"],
        ["leeann", "123", "", "1"],
    ]
    found = pages()
    assert list(found) == [
        "=kim_124_4568_feedback.html",
        "cy.html",
        "leeann_LATE_123_4567_feedback.html",
    ]
    assert "pass a page on to cy" in done.stderr
    assert not any("31337" in page for page in found.values())


def test_moodle():
    files = {
        "Ann_Marie Lee_11_assignsubmission_file/echo.py": RIGHT,
        "Bo Kim_12_assignsubmission_file_echo.py": "",
        "Default group_assignsubmission_file/echo.py": RIGHT,
    }
    done = graded(files, *BOTH)
    assert rows() == [
        ["Identifier", "Full name", "Grade", "Last modified (grade)"],
        ["Participant 11", "Ann_Marie Lee", "1", "-"],
        ["Participant 12", "Bo Kim", "0", "-"],
    ]
    assert "leaves out Default group" in done.stderr
    found = pages()
    assert "Bo Kim" in found["Bo Kim_12_assignsubmission_file_/feedback.html"]
    assert "Ann Marie Lee_11_assignsubmission_file_/feedback.html" in found


def test_a_fault_of_the_judge_gives_no_grade():
    write({"checker.py": "raise ValueError"})
    done = graded({"ann_1_10_echo.py": RIGHT}, "--checker", "checker.py", *BOTH)
    assert done.returncode == 3 and len(rows()) == 2 and "leaves out ann" in done.stderr


@pytest.mark.parametrize(
    ("file", "why"),
    [("ann/echo.py", "from Moodle or Canvas"), ("anon_aB3_45_echo.py", "the numbers")],
)
def test_an_export_that_no_site_takes_back_is_refused_before_it_is_judged(file, why):
    write({f"class/{file}": RIGHT})
    assert why in refusal("grade", "class", "echo", *BOTH)
    assert not Path("marks.csv").exists()


def test_two_results_cannot_share_a_file():
    write({"class/ann_1_10_echo.py": RIGHT})
    assert "same file" in refusal("grade", "class", "echo", "--csv", "marks.csv", *BOTH)


def test_a_folder_holds_only_the_current_pages_and_other_files_stay():
    mine = {"pages/notes.html": "<p>Total: <b>", "pages/bo.html": "my own"}
    write(mine)
    graded(
        {"ann/echo.py": "", "bo/echo.py": ""},
        "--feedback",
        "pages",
        "--show-hidden",
        "--html",
        "pages/all.html",
    )
    assert "31337" in Path("pages/ann.html").read_text()
    Path("class/ann").rename("class/anne")
    graded({}, "--feedback", "pages")
    found = {path.name: path.read_text() for path in Path("pages").iterdir()}
    assert sorted(found) == ["all.html", "anne.html", "bo.html", "bo_2.html", "notes.html"]
    assert all(Path(name).read_text() == text for name, text in mine.items())
    assert "31337" not in found["anne.html"] + found["bo_2.html"]
