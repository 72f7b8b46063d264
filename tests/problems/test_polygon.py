"""Polygon packages. Their programs are in Python here, with testlib's arguments and exits."""

import shutil
from ast import literal_eval
from pathlib import Path

import pytest
from support import document, judge, need, refusal, run, verdict, write

SUM = "print(sum(map(int, input().split())))"
PROGRAMS = {
    "p/files/gen.py": "import sys\nprint(*sys.argv[1:])",
    "p/files/check.py": """
        import sys
        got, wanted = (open(name).read().split() for name in sys.argv[2:4])
        if got[:1] == ["points"]:
            print(*got, file=sys.stderr)
            sys.exit(7)
        print(repr(open(sys.argv[1], newline="").read()), file=sys.stderr)
        sys.exit(2 if not got else abs(int(got[0])) != int(wanted[0]))
    """,
    "p/solutions/main.py": SUM,
    "p/tests/01": b"1 2\r\n",
    "sum.py": SUM,
}
SAMPLE = '<test method="manual" sample="true"/>'


def program(tag, path, attributes="", inside="", kind="python.3"):
    return f'<{tag} {attributes}><source path="{path}" type="{kind}"/>{inside}</{tag}>'


def solution(tag, name, **more):
    return program("solution", f"solutions/{name}", f'tag="{tag}"', **more)


def made(command, attributes=""):
    return f'<test method="generated" cmd="{command}" {attributes}/>'


CHECKER = program("checker", "files/check.py", 'type="testlib"')
MAIN = solution("main", "main.py")


def package(
    tests=SAMPLE + made("gen 3 4"),
    *,
    judging="",
    groups="",
    assets=CHECKER,
    solutions=MAIN,
    resources="",
    rest="",
    files=(),
):
    xml = f"""<?xml version="1.0" encoding="utf-8" standalone="no"?>
    <problem revision="1" short-name="p">
      <judging cpu-name="any" {judging}><testset name="tests">
        <time-limit>8500</time-limit><memory-limit>268435456</memory-limit>
        <test-count>{tests.count("<test ")}</test-count>
        <input-path-pattern>tests/%02d</input-path-pattern>
        <answer-path-pattern>tests/%02d.a</answer-path-pattern>
        <tests>{tests}</tests><groups>{groups}</groups>
      </testset></judging>
      <files><resources>{resources}</resources>
        <executables>{program("executable", "files/gen.py")}</executables></files>
      <assets>{assets}<solutions>{solutions}</solutions></assets>{rest}
    </problem>"""
    write(PROGRAMS | {"p/problem.xml": xml.encode()} | dict(files))


def edit(old, new):
    text = Path("p/problem.xml").read_text()
    assert old in text
    Path("p/problem.xml").write_text(text.replace(old, new))


def verdicts(*args):
    return {case["name"]: case["verdict"] for case in run(*args)["cases"]}


def test_a_standard_package_is_completed_and_judged_by_its_checker():
    package(
        files={"minus.py": "print(-sum(map(int, input().split())))", "3.py": "print(3)"}
        | {"p/check.py": "raise SystemExit(3)"}
    )
    before = sorted(Path("p").rglob("*"))
    judged = run("p", "minus.py", status=0)
    assert (judged["time_limit"], judged["memory_limit"]) == (8.5, 256)
    shutil.make_archive("p$linux", "zip", "p")
    assert verdicts("p$linux.zip", "3.py") == {"sample/01": "AC", "02": "WA"}
    assert sorted(Path("p").rglob("*")) == before


def test_what_is_made_is_kept_until_its_maker_changes():
    random = {"p/files/gen.py": "import os\nprint(int.from_bytes(os.urandom(6), 'big'), 0)"}
    package(files=random | {"3.py": "print(3)"})
    first, second = (run("p", "3.py")["cases"][1]["message"] for _ in range(2))
    assert first == second
    write({"p/files/gen.py": "print(2, 1)"})
    assert verdict("p", "3.py") == "AC"


def test_stored_data_is_used_but_no_answer_without_its_input():
    stored = {"p/tests/01.a": "4\r\n", "p/tests/02.a": "0\n", "p/tests/03": "5 5"}
    package(SAMPLE + made("gen 3 4") + made("gone"), files=stored)
    assert verdicts("p", "sum.py") == {"sample/01": "WA", "02": "AC", "03": "AC"}


def test_a_generator_cannot_read_the_users_files(here):
    package(files={"p/files/gen.py": f"print(open({str(here / 'p/tests/01')!r}).read())"})
    assert "the generator files/gen.py failed" in judge("test", "p", "sum.py", status=3).stderr


def test_a_generator_of_many_files_is_run_once_and_its_tests_are_tidied():
    generator = """
        import os, sys
        n = int.from_bytes(os.urandom(6), "big")
        for name in "2", "03":
            open(name, "w").write(f"\\n {n}   {sys.argv[1]} \\r\\n\\n{name}\\n\\n")
    """
    package(
        "".join(made("gen &quot;1 2&quot;", f'from-file="{n}"') for n in (3, 2)),
        rest='<properties><property name="tests-wellformed" value="true"/></properties>',
        files={"p/files/gen.py": generator, "0.py": "print(0)"},
    )
    Path("p/tests/01").unlink()
    first, second = (literal_eval(case["message"]) for case in run("p", "0.py")["cases"])
    n = first.split()[0]
    assert (first, second) == (f"{n} 1 2\n\n03\n", f"{n} 1 2\n\n2\n")
    edit('from-file="2"', 'from-file="4"')
    assert "wrote no file 4" in judge("test", "p", "0.py", status=3).stderr
    edit('from-file="4"', "")
    assert "printed nothing" in judge("test", "p", "0.py", status=3).stderr


def test_named_files_and_the_statement():
    source = "print(sum(map(int, open('a.in').read().split())), file=open('a.out', 'w'))"
    package(
        judging='input-file="a.in" output-file="a.out" run-count="1"',
        rest='<names><name language="russian" value="Сумма"/></names>',
        files={"p/solutions/main.py": source, "p/s/en.tex": "Add them.", "p/s/ru.tex": "Сложите."},
    )
    assert (verdict("p"), verdict("p", "sum.py")) == ("AC", "RTE")
    assert "Сумма" in judge("show", "p").stdout
    statements = (
        f'<statement language="{language}" path="s/{language[:2]}.tex" type="application/x-tex"/>'
        for language in ("russian", "english")
    )
    edit("</names>", "</names>" + "".join(statements))
    assert judge("show", "p").stdout.startswith("Сумма\nAdd them.")


def test_the_answer_of_an_interactive_test_is_the_log_of_the_main_solution():
    interactor = """
        import sys
        print(open(sys.argv[1]).read(), end="", flush=True)
        open(sys.argv[2], "w").write(str(2 * int(input())))
    """
    package(
        assets=CHECKER + program("interactor", "files/talk.py"),
        files={"p/files/talk.py": interactor, "3.py": "input()\nprint(3)"},
    )
    assert verdicts("p", "3.py") == {"sample/01": "AC", "02": "WA"}


GROUPS = """
    <group name="a" points="30.0" points-policy="complete-group"/>
    <group name="b" points-policy="each-test"/>
    <group name="c" points="25" points-policy="complete-group">
      <dependencies><dependency group="a"/></dependencies></group>
"""
SCORED = SAMPLE + "".join(
    made(f"gen {n} 0", f'group="{group}" points="{points}"' if group else f'points="{points}"')
    for n, (group, points) in enumerate(
        [("a", 30), ("a", 0), ("b", 10), ("b", 30), ("c", 0), ("", 5)], 12
    )
)


@pytest.mark.parametrize(
    ("outputs", "is_percent", "points"),
    [
        ({}, False, 100),
        ({13: 0}, False, 45),
        ({14: 0, 17: 0}, False, 85),
        ({15: "points 20"}, False, 90),
        ({15: "points 20"}, True, 76),
        ({12: "points 100", 16: "points 99"}, True, 75),
    ],
)
def test_groups_and_points(outputs, is_percent, points):
    source = f"n = sum(map(int, input().split()))\nprint({outputs}.get(n, n))"
    percent = f'treat-points-from-checker-as-percent="{str(is_percent).lower()}"'
    package(SCORED, groups=GROUPS, judging=percent, files={"s.py": source})
    judged = run("p", "s.py", status=int(points < 100))
    assert (judged["score"], judged["max_score"]) == (points, 100)


def test_verify_checks_inputs_by_their_group_and_solutions_by_their_tag():
    validator = """
        import sys
        assert sys.argv[1:3] == ["--testset", "tests"]
        if sys.argv[3:] == ["--group", "small"] and int(input().split()[0]) > 9:
            sys.exit("too large")
    """
    in_small = '<extra-tags><extra-tag group="small" tag="accepted"/></extra-tags>'
    tagged = [
        ("wrong-answer", "three.py", "print(3)", "ok"),
        ("wrong-answer", "right.py", SUM, "FAIL"),
        ("rejected", "crash.py", "1 / 0", "ok"),
        ("memory-limit-exceeded", "not_memory.py", "1 / 0", "FAIL"),
        ("presentation-error", "silent.py", "", "ok"),
        ("time-limit-exceeded-or-accepted", "either.py", SUM, "ok"),
    ]
    package(
        SAMPLE + made("gen 10 1", 'group="small"') + made("gen 10 2", 'group="large"'),
        assets=f"{CHECKER}<validators>{program('validator', 'files/v.py')}</validators>",
        solutions="".join(solution(tag, name) for tag, name, *_ in tagged)
        + solution("wrong-answer", "small.py", inside=in_small)
        + solution("do-not-run", "right.py")
        + solution("accepted", "main.py", kind="python.2")
        + MAIN,
        files={f"p/solutions/{name}": source for _, name, source, _ in tagged}
        | {"p/files/v.py": validator, "p/solutions/small.py": "print(3)"},
    )
    done = judge("verify", "p", status=1)
    lines = [line.split() for line in done.stdout.splitlines() if line.startswith(("ok", "FAIL"))]
    found = {words[2].removeprefix("solutions/"): words[0] for words in lines}
    others = {"02": "FAIL", "small.py": "FAIL", "main.py": "ok", "time": "ok"}
    assert found == {name: word for _, name, _, word in tagged} | others
    assert "too large" in done.stdout
    assert "`do-not-run` is not checked" in done.stderr and "Python 2" in done.stderr


def resource(name, types, asset="solution"):
    users = f'<stages><stage name="compile"/></stages><assets><asset name="{asset}"/></assets>'
    return f'<file for-types="{types}" path="files/{name}">{users}</file>'


def test_a_grader_and_an_old_checker_are_built_from_their_sources():
    need("g++")
    add = '#include "add.h"\nint add(int a, int b) { return a + b; }'
    package(
        assets=program("checker", "files/check.cpp", "", '<binary path="check.exe"/>', "cpp.g++"),
        solutions=solution("main", "main.cpp", kind="cpp.g++17"),
        resources=resource("grader.cpp", "cpp.*")
        + resource("add.h", "cpp.*")
        + resource("main.py", "python.*"),
        files={
            "p/files/add.h": "int add(int, int);",
            "p/files/grader.cpp": """
                #include <cstdio>
                #include "add.h"
                int main() { int a, b; scanf("%d %d", &a, &b); printf("%d", add(a, b)); }
            """,
            "p/files/main.py": "import solution",
            "p/files/testlib.h": """
                #include <cstdio>
                int first(char* name) throw(int) {
                    int n = 0;
                    return fscanf(fopen(name, "r"), "%d", &n), n;
                }
            """,
            "p/files/check.cpp": """
                #include <testlib.h>
                int main(int, char** v) { return first(v[2]) != first(v[3]); }
            """,
            "p/check.exe": b"MZ",
            "p/solutions/main.cpp": add,
            "times.cpp": add.replace("a + b", "a * b + 1"),
        },
    )
    assert verdicts("p", "times.cpp") == {"sample/01": "AC", "02": "WA"}
    assert "Python is refused" in judge("test", "p", "sum.py", status=1).stderr


CYCLE = '<group name="a"><dependencies><dependency group="a"/></dependencies></group>'


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('cpu-name="any"', 'run-count="2"', 'run-count="2" is not supported'),
        ('cpu-name="any"', 'output-only="true"', "output-only"),
        ('cpu-name="any"', 'input-file="../x"', "must be a plain file name"),
        ("<assets>", "<assets><scorer/>", "<scorer> is not supported"),
        ("</assets>", '</assets><tags><tag value="run-twice"/></tags>', "run-twice"),
        ('type="testlib"', 'type="ejudge"', "ejudge"),
        ("<resources>", "<resources>" + resource("x.cpp", "cpp.*", "checker"), "into the checker"),
        ("<resources>", "<resources>" + resource("x.cpp", "cpp.*"), "need files/x.cpp"),
        ("files/check.py", "files/gone.py", "gone.py: no such file"),
        ("files/check.py", "../sum.py", "not a path inside the package"),
        ("tests/%02d<", "tests/%s<", "must hold one number"),
        ("8500", "2s", "<time-limit> must be a number"),
        ("8500", "0", "<time-limit> cannot be 0"),
        (">2</test-count", ">3</test-count", "2 tests are listed"),
        (">2</test-count", ">999999999</test-count", "the limit"),
        ("gen 3 4", "other 3", "tests/02 needs the generator other: not in the package"),
        ("gen 3 4", "gen 3 | gen", "needs a shell"),
        ('cmd="gen 3 4"', "", "only 1 of the 2 tests"),
        ('tag="main"', 'tag="accepted"', "needs a main solution"),
        ("<groups>", "<groups>" + CYCLE, "groups depend on each other: a"),
        ("<groups>", "<groups>" + CYCLE.replace('p="a"', 'p="b"'), "`b`, which is no group"),
        ("<groups>", '<groups><group name="a" points-policy="best"/>', "points-policy"),
        ('sample="true"', 'points="nan"', "must be a number"),
        ("</judging>", "", "problem.xml:13: not valid XML"),
        ("?>", '?><!DOCTYPE problem [<!ENTITY a "aaaa">]>', "entities"),
        pytest.param("</problem>", "</problem>" + " " * 2**20, "larger than 1 MiB", id="size"),
    ],
)
def test_what_cannot_be_honoured_is_refused_by_name(old, new, cause):
    package()
    edit(old, new)
    assert cause in refusal("test", "p", "sum.py")


def test_a_main_solution_for_windows_alone_makes_no_answers():
    windows = {"p/solutions/main.cpp": 'int main() { printf("%I64d", 1LL); }'}
    package(solutions=solution("main", "main.cpp", kind="cpp.g++"), files=windows)
    assert "%I64d" in judge("test", "p", "sum.py", status=2).stderr


def test_a_checker_that_is_only_a_windows_binary_can_be_replaced():
    package(assets='<checker><binary path="c.exe"/></checker>', files={"p/c.exe": b"MZ\0"})
    assert "c.exe is only a Windows binary" in judge("test", "p", "sum.py", status=2).stderr
    assert verdict("p", "sum.py", "--checker", "p/files/check.py") == "AC"


@pytest.mark.parametrize(
    "names", [("tests/01", "tests/01.a"), ("tests/01.in", "tests/01.out"), ("1.in", "1.out")]
)
def test_tests_alone_are_judged_as_their_stock_checker_would(names):
    stock = program("checker", "files/check.cpp", 'name="std::rcmp4.cpp"', kind="cpp.g++")
    package(SAMPLE, assets=stock, files={"near.py": "print(3.00001)", "far.py": "print(3.1)"})
    for folder in "files", "solutions", "tests":
        shutil.rmtree(f"p/{folder}")
    write({f"p/{name}": "3\n" for name in names})
    assert (verdict("p", "near.py"), verdict("p", "far.py")) == ("AC", "WA")


def test_added_cases_run_too_and_a_workspace_knows_the_package():
    package(files={"in": "5 5\n", "ans": "11\n"})
    shutil.move("p", "testdata/p")
    judge("add", "p", "in", "ans", status=0)
    found = verdicts("p", "sum.py")
    assert list(found.values()) == ["AC", "AC", "WA"] and "regression/" in list(found)[-1]
    assert {"id": "p", "cases": 3}.items() <= document("list")["problems"][-1].items()


def test_an_emptied_problem_xml_does_not_pass_on_the_tests_that_are_left():
    package(files={"p/problem.xml": "", "p/tests/01.a": "3\n"})
    assert "it is empty" in refusal("test", "p", "sum.py")


def test_the_validators_invalid_tests_are_tried():
    tests = '<test verdict="valid"/><test verdict="invalid"/><test verdict="invalid"/>'
    own = f"<testset><input-path-pattern>files/v/%02d</input-path-pattern><tests>{tests}</tests></testset>"
    package(
        assets=CHECKER
        + f"<validators>{program('validator', 'files/val.py', inside=own)}</validators>"
    )
    write({"p/files/val.py": "assert len(input().split()) == 2"})
    write({"p/files/v/01": "1 2\n", "p/files/v/02": "1\n", "p/files/v/03": "1 x\n"})
    found = document("verify", "p", status=0)["strength"][-1]
    assert (
        found["weak"] and found["detail"].startswith("1 of 2") and found["detail"].endswith("v/03")
    )
