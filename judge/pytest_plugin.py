"""The pytest entry point. It adds two options, and imports the judge only when they ask for it."""

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    collect = "collect the workspace's solutions as tests"
    pythons = "the interpreters, as in `judge test --python`"
    group = parser.getgroup("bytejudge")
    group.addoption("--judge", action="store_true", help=collect)
    group.addoption("--judge-python", metavar="LIST", help=pythons)
    parser.addini("judge", collect, type="bool", default=False)
    parser.addini("judge_python", pythons)


def pytest_configure(config: pytest.Config) -> None:
    if config.getoption("judge") or config.getoption("judge_python") or config.getini("judge"):
        from judge.pytest_items import Plugin

        config.pluginmanager.register(Plugin(config), "bytejudge-items")
