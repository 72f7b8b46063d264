"""ICPC packages, in and out."""

import re
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest
from support import PROBLEMS, VERDICTS, document, judge, need, refusal, run, verdict, write

NEW = "problem_format_version: 2025-09\n"
PACKAGE = {
    "p/problem.yaml": "",
    "p/data/sample/1.in": "a\n",
    "p/data/sample/1.ans": "a\n",
    "p/data/secret/10.in": "b\n",
    "p/data/secret/10.ans": b"B\r\n",
    "p/data/secret/2.in": "1.5\n",
    "p/data/secret/2.ans": "1.5",
    "p/data/invalid_input/x.in": "?",
    "p/input_validators/any.py": "exit(42)",
    "p/submissions/accepted/echo.py": "print(input())",
    "p/submissions/wrong_answer/one.py": "print('a')",
}
ECHO = "p/submissions/accepted/echo.py"


def verdicts(*args):
    return [case["verdict"] for case in run(*args)["cases"]]


def test_a_bare_legacy_package():
    strays = {"p/submissions/accepted/a.kt": "", "p/submissions/accepted/blob": b"\0\1"}
    write(PACKAGE | strays | {"p/submissions/odd/x.py": "", "p/input_validators/v.ctd": ""})
    judged = run("p", ECHO, status=0)
    assert [case["name"] for case in judged["cases"]] == ["sample/1", "secret/10", "secret/2"]
    assert (judged["time_limit"], judged["memory_limit"]) == (1, 2048)
    done = judge("verify", "p", status=0)
    assert done.stderr.count("skipped") == 4 and "CRLF" not in done.stderr


def test_flags_are_inherited_and_bytes_are_kept():
    write(PACKAGE | {"p/problem.yaml": "validator_flags: case_sensitive"})
    assert verdicts("p", ECHO) == ["AC", "WA", "AC"]
    write(
        {
            "p/problem.yaml": NEW,
            "p/data/secret/test_group.yaml": "output_validator_args: [space_change_sensitive]",
        }
    )
    assert verdicts("p", ECHO) == ["AC", "PE", "PE"]
    write(
        {
            "p/data/secret/2.yaml": "output_validator_args: [float_absolute_tolerance, 0.1]",
            "near.py": "print(1.45)",
        }
    )
    assert verdicts("p", "near.py")[2] == "AC"
    assert verdict("p", ECHO, "--compare", "exact") == "WA"


@pytest.mark.parametrize(
    ("files", "seconds"),
    [
        ({"p/.timelimit": "3\n"}, 3),
        ({"p/domjudge-problem.ini": "timelimit = '2.5'\n"}, 2.5),
        ({"p/problem.yaml": NEW + "limits: {time_limit: 4}"}, 4),
        ({"p/problem.yaml": NEW + "limits: {time_resolution: 5}"}, 5),
        ({ECHO: "import time\nwhile time.process_time() < 0.42: pass\nprint(input())"}, 3),
    ],
)
def test_time_limits(files, seconds):
    write(PACKAGE | files)
    assert run("p", "p/submissions/wrong_answer/one.py")["time_limit"] == seconds


def test_custom_validators_must_all_accept():
    built = {
        "build": "#!/bin/sh\ncp source run\nchmod +x run\n",
        "source": '#!/bin/sh\n[ "$4" = flag ] && exit 42\n',
    }
    write(PACKAGE | {f"p/output_validators/first/{name}": text for name, text in built.items()})
    write({"p/problem.yaml": "validation: custom\nvalidator_flags: flag"})
    assert verdicts("p", "p/submissions/wrong_answer/one.py") == ["AC"] * 3
    write({"p/output_validators/second.py": "exit(43 if input() == 'b' else 42)"})
    assert verdicts("p", ECHO) == ["AC", "WA", "AC"]
    write({"p/output_validators/third.kt": ""})
    assert "third.kt cannot be run" in refusal("test", "p", ECHO)


def test_arguments_files_and_includes():
    write(
        PACKAGE
        | {
            "p/problem.yaml": NEW + "limits: {time_limit: 2}",
            "p/data/sample/1.yaml": "args: [extra]",
        }
    )
    write({"p/data/sample/1.files/extra": "A", "p/include/python3/given.py": "lower = str.lower"})
    write({"s.py": "import given, sys\nprint(given.lower(open(sys.argv[1]).read()))"})
    assert verdict("p", "s.py", "--case", "sample") == "AC"


def test_includes_leave_java_free_to_name_its_class():
    need("javac")
    write(PACKAGE | {"p/.timelimit": "8", "p/include/java/Given.java": "class Given {}"})
    assert verdict("p", VERDICTS / "AC/class_name_differs.java", "--case", "sample") == "AC"


@pytest.mark.parametrize(("wanted", "status"), [("optimal", 0), ("absent", 1)])
def test_a_rule_may_ask_for_the_message_of_an_accepted_case(wanted, status):
    checker = (
        "import sys; print('optimal', file=open(sys.argv[3] + 'judgemessage.txt', 'w')); exit(42)"
    )
    write({name: text for name, text in PACKAGE.items() if "wrong_answer" not in name})
    write({"p/problem.yaml": NEW, "p/output_validator/v.py": checker})
    write({"p/submissions/submissions.yaml": f"accepted/echo.py:\n  message: {wanted}\n"})
    assert ("no message holds" in judge("verify", "p", status=status).stdout) == bool(status)


def test_submissions_are_checked_against_their_folders_and_rules():
    rules = (
        "wrong_answer/o{ne,ther}.*:\n  sample:\n    permitted: [WA]\nmixed:\n  permitted: [AC]\n"
    )
    write(PACKAGE | {"p/problem.yaml": NEW, "p/submissions/submissions.yaml": rules})
    write(
        {
            "p/submissions/mixed/two/__main__.py": "import part",
            "p/submissions/mixed/two/part.py": "print(input())",
        }
    )
    write(
        {
            "p/submissions/run_time_error/wrong.py": "print(0)",
            "p/submissions/rejected/wrong.py": "print(0)",
        }
    )
    checks = {
        check["subject"]: check["ok"] for check in document("verify", "p", status=1)["checks"]
    }
    assert [name for name in checks if not checks[name]] == [
        "run_time_error/wrong.py",
        "wrong_answer/one.py",
    ]
    assert checks["mixed/two"] and checks["rejected/wrong.py"]


@pytest.mark.parametrize(
    ("config", "cause"),
    [
        ("type: scoring", "scoring problems are not supported"),
        ("validation: custom score", "scoring problems are not supported"),
        (NEW + "type: [interactive, multi-pass]", "multi-pass problems are not supported"),
        (NEW + "type: submit-answer", "submit-answer"),
        ("problem_format_version: 2099-01", "2099-01"),
        ("validation: custom", "there is none"),
        ("validator_flags: sloppy", "no flag `sloppy`"),
        ("limits: {memory: lots}", "limits.memory"),
        ("name: [", "not valid YAML"),
        ("- a list", "key: value"),
    ],
)
def test_what_is_not_supported_is_refused_by_name(config, cause):
    write(PACKAGE | {"p/problem.yaml": config})
    assert cause in refusal("test", "p", ECHO)


@pytest.mark.parametrize("layout", [{"root_dir": "p"}, {"base_dir": "p"}])
def test_a_zip_is_the_same_package(layout):
    write(PACKAGE)
    shutil.make_archive("packed", "zip", **layout)
    assert run("packed.zip", ECHO, status=0)["problem"] == "packed"
    judge("verify", "packed.zip", status=0)


def test_a_zip_stays_inside_its_folder_and_its_limit(here):
    link = zipfile.ZipInfo("link")
    link.external_attr = 0o120777 << 16
    for member, cause in (
        ("../out", "outside"),
        (f"{here}/out", "outside"),
        (link, "link to no file"),
    ):
        with zipfile.ZipFile("bad.zip", "w") as archive:
            archive.writestr(member, str(here))
        assert cause in refusal("verify", "bad.zip")
    with zipfile.ZipFile("bad.zip", "w") as archive:
        archive.writestr("big", "x")
        archive.getinfo("big").file_size = 2 << 30
    assert "1024 MiB" in refusal("verify", "bad.zip")
    write({"bad.zip": "no zip"})
    assert "cannot be unpacked" in refusal("verify", "bad.zip") and not Path("out").exists()


@pytest.mark.parametrize("version", ["legacy", "2025-09"])
def test_an_exported_package_loads_again_and_is_byte_exact(version):
    judge("export", "baudot", "--format", version, "--out", "out", "--random", 2, status=0)
    assert len(document("verify", "out", "--warm", status=0)["checks"]) == 9
    assert verdict("out", "out/submissions/wrong_answer/strips_output.py") == "PE"
    write({"bad.in": "x\n"})
    assert "line 1" in judge("validate", "out", "bad.in", status=1).stdout
    assert "not empty" in refusal("export", "baudot", "--out", "out")


def outside_tool(*command, **options):
    done = subprocess.run(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, **options
    )
    assert done.returncode == 0, done.stdout
    return done.stdout


@pytest.mark.outside
@pytest.mark.parametrize("name", PROBLEMS)
def test_problemtools_accepts_the_legacy_export(name):
    need("verifyproblem", "pypy3", "lualatex", "tidy")
    judge("export", name, "--format", "legacy", "--out", name, status=0)
    report = outside_tool("verifyproblem", name)
    assert f"{name} tested: 0 errors" in report and len(re.findall(r"\) OK: ", report)) == 8


@pytest.mark.outside
@pytest.mark.parametrize("name", PROBLEMS)
def test_bapctools_accepts_the_2025_09_export(name):
    need("bt", "latexmk")
    judge("export", name, "--format", "2025-09", "--out", name, status=0)
    # Its sanity checks warn of the very spaces that these problems are about.
    outside_tool("bt", "validate", "--input", "--no-test-case-sanity-checks", "--no-bar", cwd=name)
    assert outside_tool("bt", "run", "--no-bar", cwd=name).count(".py:") == 8
    assert "PDF written" in outside_tool("bt", "pdf", "--no-bar", cwd=name)
