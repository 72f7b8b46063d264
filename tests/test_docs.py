"""The commands in the manual run as written."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support import ROOT, need, need_python

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"(?<!by the tests -->\n)^```(sh|python)\n(.*?)^```", re.M | re.S)
REJECTS = re.compile(r"^(.*?) +# exits 1$", re.M)  # Every other command must succeed.
EXPECT_1 = r"status=0; \1 || status=$?; [ $status = 1 ]"


REPOSITORY = ROOT / "docs/repository.md"
WITH_COMMANDS = [page for page in PAGES if BLOCK.search(page.read_text()) and page != REPOSITORY]


@pytest.mark.parametrize("page", WITH_COMMANDS, ids=lambda page: page.name)
def test_commands_run(page):
    for folder in "testdata", "solutions", "generators":
        shutil.copytree(ROOT / folder, folder)
    env = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    output = ""
    for kind, code in BLOCK.findall(page.read_text()):
        shell = ["bash", "-ec", REJECTS.sub(EXPECT_1, code)]
        command = shell if kind == "sh" else [sys.executable, "-c", code]
        done = subprocess.run(command, env=env, capture_output=True, text=True)
        assert done.returncode == 0, code + done.stdout + done.stderr
        output += done.stdout
    if page.name == "README.md":
        shown = page.read_text().partition("```text\n")[2].partition("```")[0]
        assert shown.partition("\n")[2] in output


@pytest.mark.outside
@pytest.mark.timeout(600)
def test_a_repository_is_made_from_a_wheel(tmp_path):
    need("tox")
    need_python("3.8")
    need_python("3.13")
    wheels = tmp_path / "the wheel"
    pip = [sys.executable, "-m", "pip", "--quiet"]
    subprocess.run([*pip, "wheel", "--no-deps", "-w", wheels, ROOT], check=True)
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv"], check=True)
    python = tmp_path / "venv/bin/python"
    subprocess.run([*pip, "--python", python, "install", *wheels.iterdir()], check=True)
    env = {name: value for name, value in os.environ.items() if not name.startswith("TOX_")}
    env["PATH"] = f"{python.parent}{os.pathsep}{env['PATH']}"
    script = "".join(code for _, code in BLOCK.findall(REPOSITORY.read_text()))
    command = ["bash", "-ec", REJECTS.sub(EXPECT_1, script)]
    done = subprocess.run(command, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert wheels.as_uri() in Path("contests/tox.ini").read_text()
    (saved,) = Path("contests/testdata/sums/regression").glob("*.in")
    assert saved.read_text() in ("1\n10\n", "1\n-10\n")
    for version in "3.8", "3.13":
        report = Path(f"contests/.tox/solutions_{version}.xml").read_text()
        assert f"CPython {version}." in report and "regression/" in report and "morse" not in report


def test_links_lead_somewhere():
    links = [
        (page, link) for page in PAGES for link in re.findall(r"\]\(([^)#]+)", page.read_text())
    ]
    assert links and [link for page, link in links if not (page.parent / link).exists()] == []
