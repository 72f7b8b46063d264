"""judge init. The test of docs/repository.md runs tox on what it writes."""

import configparser
import json
import subprocess
from pathlib import Path
from types import SimpleNamespace

import pytest
import yaml
from support import document, judge, need, need_python, refusal, run, write

from judge.authoring import repository

WORKFLOW = Path(repository.WORKFLOW)


def tox_setting(section, key):
    settings = configparser.ConfigParser(interpolation=None)
    settings.read("tox.ini")
    return settings[section][key]


def test_a_new_workspace_checks_something_and_passes():
    judge("init", status=0)
    environment = tox_setting("tox", "env_list")
    assert run("--python", environment, "--random=1", status=0)["problem"] == "example"
    assert tox_setting("testenv", "deps").startswith("bytejudge @ file:///")
    assert "/.tox/" in Path(".gitignore").read_text()


def test_each_interpreter_has_an_environment_and_is_installed_on_github():
    said = judge("init", "--python=3.6,3.13,3.99", "--python=pypy3,python3.8,3.8", status=0).stderr
    names = [
        "solutions_3.6",
        "solutions_3.13",
        "solutions_3.99",
        "solutions_pypy3",
        "solutions_3.8",
    ]
    assert tox_setting("tox", "env_list") == ", ".join(names)
    steps = yaml.safe_load(WORKFLOW.read_text())["jobs"]["judge"]["steps"]
    assert steps[1]["with"]["python-version"].split() == ["3.99", "pypy3.11", "3.8", "3.13"]
    assert ",".join(names) in steps[-1]["run"]
    assert "3.99 is not installed" in said and "runners have no Python 3.6" in said
    assert "not installed" in refusal("test", "--python=solutions_3.99")


def test_a_path_gives_its_version():
    judge("init", "--python", need_python("3.8").executable, status=0)
    assert tox_setting("tox", "env_list") == "solutions_3.8"


@pytest.mark.parametrize("value", ["2.7", "38", "3.8,", "nonsense"])
def test_a_wrong_list_writes_nothing(here, value):
    assert "--python" in refusal("init", "--python", value)
    assert not list(here.iterdir())


def test_no_file_is_replaced():
    files = {"tox.ini": "[tox]\n", ".gitignore": "mine\n", WORKFLOW: "", "solutions/morse.py": ""}
    write(files)
    done = judge("init", status=0)
    assert done.stdout.count("kept") == 3 and "does not run the judge" in done.stderr
    assert {name: Path(name).read_text() for name in files} == files
    assert [each["problem"] for each in document("test", "--case=sample")["runs"]] == ["morse"]


def test_the_settings_in_another_file_are_not_hidden():
    write({"pyproject.toml": "[tool.tox]\n"})
    assert "kept pyproject.toml" in judge("init", status=0).stdout
    assert not Path("tox.ini").exists()


@pytest.mark.parametrize(
    ("record", "source"),
    [
        (
            {
                "url": "https://red:secret@git.example/j",
                "vcs_info": {"vcs": "git", "commit_id": "ab"},
            },
            "git+https://git.example/j@ab",
        ),
        (
            {
                "url": "ssh://git@git.example/j",
                "vcs_info": {"vcs": "git", "commit_id": "ab"},
                "subdirectory": "x",
            },
            "git+ssh://git@git.example/j@ab\\#subdirectory=x",
        ),
        ({"url": "https://files.example/j.whl", "archive_info": {}}, "https://files.example/j.whl"),
        ({"url": "file:///gone/j.whl", "archive_info": {}}, repository.FILL_IN),
        (None, repository.FILL_IN),
    ],
)
def test_the_judge_is_installed_from_its_own_source(here, monkeypatch, record, source):
    installed = SimpleNamespace(read_text=lambda _: record and json.dumps(record))
    monkeypatch.setattr(repository.importlib.metadata, "distribution", lambda _: installed)
    monkeypatch.setattr(repository.folders, "PACKAGE", here / "site-packages/judge")
    repository.init(here, None)
    assert tox_setting("testenv", "deps") == f"bytejudge @ {source}"


@pytest.mark.outside
def test_the_workflow_passes_actionlint():
    need("actionlint")
    judge("init", "--python=3.8,3.13,pypy3", status=0)
    done = subprocess.run(["actionlint", WORKFLOW], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
