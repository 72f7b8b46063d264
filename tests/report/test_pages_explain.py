"""The pages explain a failure truly, and as the terminal does."""

import contextlib
from pathlib import Path

import pytest
from support import judge, until, write

from judge.core.model import Limits, Loss, Result, Run, Score, Verdict
from judge.grading.model import Gradebook, Mark, Student
from judge.report.grade_pages import class_page, feedback_page
from judge.report.html import runs_page

pytestmark = pytest.mark.outside

TESTS = [[1000 + number] * (1 + number * number % 7) for number in range(1, 501)]
SUMS = """
    for test in range(1, int(input()) + 1):
        print(sum(int(input()) for _ in range(int(input()))) + (test == 300))
"""
CHECKER = """
    import sys
    sys.exit(42 if sys.stdin.read().split() == open(sys.argv[2]).read().split() else 43)
"""
SUBTASKS = """
    time_limit = 8
    [[subtask]]
    name = "small"
    points = 10
    cases = "small"
    [[subtask]]
    name = "mid"
    points = 5
    cases = "mid"
    requires = ["small"]
    [[subtask]]
    name = "large"
    points = 20
    cases = "large"
"""
NUMBERS = {"sample/1": 1, "small/1": 2, "mid/1": 3, "large/1": 4, "sampler.01": 31337}
HEBREW = "דנה לוי"


def lines(items):
    return "".join(f"{item}\n" for item in items)


def report_on(given, answer, program, *options):
    write({"p/1.in": given, "p/1.ans": answer, "class/a.py": program, "class/b.py": ""})
    judge("test", "p", "class", "--time-limit", 8, "--html", "page.html", *options, status=1)
    return Path("page.html")


def test_the_failing_test_is_marked_in_the_input(browser):
    given = "500\n" + "".join(lines([len(test), *test]) for test in TESTS)
    browser.open(report_on(given, lines(map(sum, TESTS)), SUMS), "#r1c1")
    assert "test 300 of 500" in browser.dialog("WA: a.py")
    assert "passes by itself" in browser.dialog("")
    marked = browser.texts("dialog .file:nth-of-type(6) li.bad")
    assert marked == [f"{number}⏎" for number in (len(TESTS[299]), *TESTS[299])]


def test_where_the_test_is_not_known_the_page_says_so(browser):
    given = lines(f"word {'x ' * (number % 5)}" for number in range(900))
    program = "for n in range(100): print(n + (n == 70))"
    browser.open(report_on(given, lines(range(100)), program), "#r1c1")
    assert "is not known" in browser.dialog("WA: a.py") and "lines left out" in browser.dialog("")


def test_a_checkers_rejection_shows_the_first_difference(browser):
    write({"checker.py": CHECKER})
    program = "for n in range(1, 1001): print(n * (n != 737))"
    page = report_on("1\n", lines(range(1, 1001)), program, "--checker", "checker.py")
    browser.open(page, "#r1c1")
    words = "first differs from the answer at line 737"
    assert words in browser.dialog("WA: a.py")
    assert browser.texts("dialog li.bad[data-n='737']") == ["737⏎", "0⏎"]
    assert words in judge("test", "p", "class/a.py", "--checker", "checker.py").stdout


def test_a_wrong_number_far_into_a_line_is_marked(browser):
    answer = " ".join(map(str, range(1000, 4000))) + "\n"
    browser.open(
        report_on("1\n", answer, f"print({answer.strip().replace('3800', '3809')!r})"), "#r1c1"
    )
    browser.dialog("WA: a.py")
    assert browser.texts("dialog mark") == ["3800", "3809"] * 2
    assert browser.texts("dialog .file li.bad mark") == ["3800", "3809"]


def test_a_long_standard_error_is_bounded(browser):
    program = "import sys; sys.exit('\\n'.join(map(str, range(500))))"
    browser.open(report_on("1\n", "1\n", program), "#r1c1")
    shown = browser.dialog("RTE: a.py")
    assert "470 lines left out" in shown and "499" in shown and "250" not in shown


def test_case_names_stay_in_view_and_a_tie_is_shown(browser):
    results = tuple(Result(f"case{n}", Verdict.WA if n < 5 else Verdict.AC) for n in range(9))
    runs = [Run("p", f"{n}.py", "C", Verdict.WA, results, Limits()) for n in range(36)]
    write({"page.html": runs_page(runs).encode()})
    browser.open(Path("page.html"), size=(1280, 500))
    assert "case0, case1, case2, case3, case4, each by 36" in browser.texts(".problem p")[0]
    browser.js("document.querySelector('.grid tbody tr:nth-child(30)').scrollIntoView(false)")
    until(lambda: browser.is_in_view(".grid .case"))
    assert browser.js("scrollY") > 300


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    """Ann fails the sample and two subtasks; Bo crashes on a hidden case, and adds spaces."""
    with contextlib.chdir(folder := tmp_path_factory.mktemp("class")):
        for name, number in NUMBERS.items():
            for problem in "parts", "echo":
                if (problem, name) != ("parts", "sampler.01"):
                    write({f"{problem}/{name}.{end}": f"{number}\n" for end in ("in", "ans")})
        write({"parts/problem.toml": SUBTASKS})
        programs = {
            "ann/parts.py": "n = int(input()); print(n * (n == 3)); assert n != 4",
            "bo/echo.py": "n = int(input()); print(n, ''); assert n != 4",
            "bo/ex3.py.txt": "",
            f"{HEBREW}/parts.py": "print(input())",
        }
        write({f"class/{name}": code for name, code in programs.items()})
        outputs = "--html", "class.html", "--feedback", "pages", "--time-limit", 8
        write({"terminal.txt": judge("grade", "class", "parts", "echo", *outputs, status=1).stdout})
        judge("test", "parts", "class/ann/parts.py", "--html", "runs.html", status=1)
    return folder


def test_a_subtasks_cell_opens_its_own_failure(browser, pages):
    browser.open(pages / "runs.html")
    assert "sample/1" not in browser.texts("summary")[0]
    assert browser.texts(".subtask") == ["WA 0/10", "0/5, because it needs small", "RTE 0/20"]
    browser.click(".subtask + .subtask + .subtask a")
    assert "case large/1" in browser.dialog("RTE: ")


@pytest.mark.parametrize("page", ["class.html", "pages/ann.html"])
def test_a_subtask_that_needs_another_says_so(browser, pages, page):
    browser.open(pages / page)
    assert "0/5, because it needs small" in browser.texts("td")


def test_a_student_sees_the_crash_a_key_and_what_to_call_a_file(browser, pages):
    browser.open(pages / "pages/bo.html")
    assert browser.texts("p")[3].startswith("RTE on the hidden case large/1")
    source = (pages / "pages/bo.html").read_text()
    assert "--compare" not in source and "31337" not in source
    (shown,) = browser.texts("body")
    assert "TLE: time limit exceeded" in shown and "parts.py" in shown


def test_a_cell_shows_the_students_name_and_a_failure_for_each_loss(browser, pages):
    browser.open(pages / "class.html", size=(1280, 500))
    browser.click("a[href='#s1p1']")
    assert browser.is_in_view("#s1 h2 bdi") and browser.is_in_view("#s1p1 h3")
    failures = [text.split(",")[0] for text in browser.texts("#s1p1 .evidence > p")]
    assert failures == ["WA on case small/1", "RTE on case large/1"]
    browser.click("#s1 h2 a")
    assert browser.js("document.activeElement.id") == "row-s1"


def test_the_class_page_has_means_and_files_to_check(browser, pages):
    browser.open(pages / "class.html")
    assert browser.texts("tfoot tr:last-child td")[1:3] == ["11.67/35", "0/1"]
    assert "11.67/35" in (pages / "terminal.txt").read_text()
    assert "ex3.py.txt" in browser.texts("#to-check")[0]


def test_a_right_to_left_name_keeps_its_place(browser, pages):
    browser.open(pages / "class.html")
    name, total = (browser.find(f"#s3 h2 {part}").rect for part in ("bdi", "small"))
    assert name["x"] + name["width"] <= total["x"]


@pytest.mark.parametrize(
    ("page", "folded"),
    [
        ("runs.html", "AssertionError"),
        ("class.html", "ex3.py.txt:"),
        ("pages/bo.html", "sampler.01"),
    ],
)
def test_paper_has_what_is_folded_at_a_readable_size(browser, pages, page, folded):
    browser.open(pages / page)
    assert folded in browser.on_a4()
    assert browser.smallest_print() >= 8.5
    assert not browser.texts("details[open]")


def test_the_focus_stays_in_the_dialog(browser, pages):
    browser.open(pages / "runs.html", "#r1")
    browser.dialog("points")
    browser.js("document.querySelector('dialog h2 a').focus()")
    browser.press("ENTER")
    until(lambda: "c" in browser.js("location.hash") and not browser.texts("dialog h2 a"))
    assert browser.js("Boolean(document.activeElement.closest('dialog'))")


def test_the_next_failure_has_its_own_test(browser):
    for name, tests in ("0", TESTS[100:]), ("1", TESTS):
        given = f"{len(tests)}\n" + "".join(lines([len(test), *test]) for test in tests)
        write({f"p/{name}.in": given, f"p/{name}.ans": lines(map(sum, tests))})
    browser.open(report_on(given, lines(map(sum, TESTS)), SUMS), "#r1c1")
    browser.dialog("test 300 of 400")
    browser.click("#next")
    assert "guess" not in browser.dialog("test 300 of 500")


def class_of(names):
    """Each student has lost a subtask through another, on each of six problems."""
    waited = Result("secret/1", Verdict.TLE, cpu_seconds=0.02, wall_seconds=5)
    skipped = Score("large-inputs", Verdict.TLE, 0, 70, is_accepted=False, is_skipped=True)
    scored = {
        "score": Score("", Verdict.TLE, 0, 100, is_accepted=False, is_skipped=False),
        "subtasks": (skipped,),
        "losses": (Loss(skipped.name, needs="the-subtask-with-small-inputs-and-a-long-name"),),
    }
    run = Run("p", "a.py", "C", Verdict.TLE, (waited,), Limits(), **scored)
    marks = tuple(Mark(f"task{n}", 100, files=("a.py",), run=run, title="Zebras") for n in range(6))
    return Gradebook(tuple(Student(name, marks=marks) for name in names))


def test_each_sheet_of_a_class_has_the_titles_and_the_means_stand_once(browser):
    write({"page.html": class_page(class_of(f"Student {n}" for n in range(70))).encode()})
    browser.open(Path("page.html"))
    printed = browser.sheets()
    sheets = [sheet for sheet in printed if "0/600TLE0/100" in sheet]
    assert len(sheets) > 1 and all("studenttotaltask0" in sheet for sheet in sheets)
    assert "".join(printed).count("mean0/100") == 2  # Once for each piece of the wide table.


def test_a_students_page_has_the_title_and_the_time_that_was_waited(browser):
    (student,) = class_of(["Ann"]).students
    write({"page.html": feedback_page(student, shows_hidden=False).encode()})
    browser.open(Path("page.html"))
    assert "Zebras (task0)" in browser.texts("h2")[0]
    printed = browser.on_a4()
    assert "secret/1TLE5.00sofwaiting" in printed and "0.02" not in printed


def test_on_a_phone_a_long_name_covers_nothing_and_reasons_wrap(browser):
    write({"page.html": class_page(class_of(["Maria de los Angeles " * 5, "Bo"])).encode()})
    browser.open(Path("page.html"), "#s1p2", size=(390, 750))
    assert browser.is_in_view("#s1p2 h3 .sign") and browser.is_in_view("#s1 h2 a")
    assert browser.js("document.querySelector('#s1p2 table').offsetWidth") < 358
