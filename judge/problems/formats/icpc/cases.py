"""The cases in an ICPC package's data/ folder, and whether they are all there."""

import re
from pathlib import Path
from typing import Any

from judge.core.config import MAX_DEPTH
from judge.core.errors import InputError
from judge.core.problem import Case
from judge.languages.table import files_in
from judge.problems.formats.icpc.constants import Constants
from judge.problems.formats.jury import entries
from judge.problems.formats.values import Table, unknown_keys, words
from judge.problems.formats.yaml_files import read_yaml

MAX_ENTRIES = 200_000
VALID_NAME = re.compile(r"[a-zA-Z0-9_][a-zA-Z0-9_.-]*")
KEYS = """args input_validator_args input_validator_flags output_validator_args
    output_validator_flags answer_validator_args input_visualizer_args output_visualizer_args
    test_case_visualizer_args full_feedback hint description on_reject grading accept_score
    reject_score range max_score score_aggregation require_pass grader_flags""".split()
GROUP_FILE = "test_group.yaml"
LFS_POINTER = b"version https://git-lfs."


def _is_lfs_pointer(path: Path) -> bool:
    return (
        path.is_file() and path.stat().st_size < 200 and path.read_bytes().startswith(LFS_POINTER)
    )


def _declared(rule: Any) -> int:
    """At least how many cases a part of BAPCtools' generators.yaml makes."""
    if not isinstance(rule, dict):
        return int(isinstance(rule, str) and bool(rule))
    if "data" in rule:
        groups = rule["data"] if isinstance(rule["data"], list) else [rule["data"]]
        return sum(
            _declared(each)
            for group in groups
            if isinstance(group, dict)
            for each in group.values()
        )
    count = rule.get("count", 1)
    count = len(count) if isinstance(count, list) else count if isinstance(count, int) else 1
    return count if {"generate", "copy", "in", "input"} & rule.keys() else 0


class CaseReader:
    def __init__(
        self,
        root: Path,
        flags: tuple[str, ...],
        constants: Constants,
        *,
        legacy: bool,
        scored: bool,
        groups: tuple[str, ...] = ("sample", "secret"),
    ) -> None:
        """`flags` go to the output validator before those of any group."""
        self.root = root
        self.flags = flags
        self.legacy = legacy
        self.constants = constants
        self.scored = scored
        self.groups = groups
        self.folders: dict[
            str, Table | None
        ] = {}  # The settings of each, if it has a file of them.
        self.cases: list[Case] = []
        self.notes: list[str] = []
        self.gaps: list[str] = []
        self.seen = 0
        self._read(root / "data", "", {})

    def _settings(self, path: Path) -> Table:
        def filled(text: str) -> str:
            return (
                self.constants.filled(text.encode()).decode() if path.name == GROUP_FILE else text
            )

        settings = read_yaml(path, filled)
        where = path.relative_to(self.root)
        if static := next((key for key in settings if key.startswith("static_valid")), None):
            raise InputError(f"{path}: `{static}`: static validators are not supported")
        if self.scored and "scoring" in settings:
            raise InputError(f"{path}: `scoring` is from a draft of the format; use `max_score`")
        if settings.get("grading", "default") != "default" and not self.scored:
            raise InputError(f"{path}: `grading`: custom graders need `type: scoring`")
        if settings.get("grader_flags") and not self.scored:
            self.notes.append(f"{where}: `grader_flags` are not used; every case must pass")
        self.notes += unknown_keys(settings, KEYS, where)
        return settings

    def _case(self, path: Path, name: str, settings: Table) -> Case:
        def by_validator(kind: str) -> dict[str, tuple[str, ...]]:
            value = settings.get(f"{kind}_validator_args", settings.get(f"{kind}_validator_flags"))
            if not isinstance(value, dict):
                return {"": words(value)}
            if value.keys() <= {"name", "flags"}:  # The legacy way to address one validator.
                return {str(value.get("name") or ""): words(value.get("flags"))}
            return {str(key): words(item) for key, item in value.items()}

        (checker, flags), *others = by_validator("output").items()
        if others:
            raise InputError(
                f"{path}: its output validator's flags must be a string, or `name` and `flags`"
            )
        answer = path.with_suffix(".ans")
        extra = path.with_suffix(".files")
        if any(map(_is_lfs_pointer, (path, answer))):
            self.gaps.append(f"{name} is only a Git LFS pointer; `git lfs pull` gets the data")
        return Case(
            name,
            path,
            answer if answer.is_file() else None,
            args=words(settings.get("args")),
            files=tuple((str(file.relative_to(extra)), file) for file in files_in(extra)),
            checker_args=self.flags + flags,
            checker_name=checker,
            validator_args=tuple(by_validator("input").items()),
        )

    def _is_stray(self, path: Path) -> bool:
        """True for a name such as `1 copy.in`. In legacy, a whole case may have any name."""
        if VALID_NAME.fullmatch(path.name):
            return False
        is_whole = path.is_dir() or all(path.with_suffix(x).exists() for x in (".in", ".ans"))
        if self.legacy and is_whole:
            return False
        if path.suffix == ".in" or path.is_dir():
            self.notes.append(
                f"skipped {path.relative_to(self.root)}: the format allows no such name"
            )
        return True

    def _read(self, folder: Path, name: str, above: Table) -> None:
        """Read cases in lexicographic order, each setting from the nearest file that has it."""
        own = self._settings(folder / "testdata.yaml") | self._settings(folder / GROUP_FILE)
        has_file = any((folder / each).is_file() for each in ("testdata.yaml", GROUP_FILE))
        self.folders[name.removesuffix("/")] = own if has_file else None
        inside = entries(folder)
        before = len(self.cases)
        self.seen += len(inside)
        if self.seen > MAX_ENTRIES or name.count("/") > MAX_DEPTH:
            limit = f"{MAX_ENTRIES} files, or folders more than {MAX_DEPTH} deep"
            raise InputError(f"{self.root / 'data'}: counting links, it has more than {limit}")
        for path in sorted(inside, key=lambda p: p.name.removesuffix(".in")):
            if (not name and path.name not in self.groups) or self._is_stray(path):
                continue
            if path.is_dir():
                if path.suffix != ".files" and not folder.resolve().is_relative_to(path.resolve()):
                    self._read(path, f"{name}{path.name}/", above | own)
            elif path.suffix in (".in", ".ans") and not path.exists():
                self.gaps.append(f"data/{name}{path.name} is a link to nothing")
            elif path.suffix == ".in":
                settings = above | own | self._settings(path.with_suffix(".yaml"))
                self.cases.append(self._case(path, name + path.stem, settings))
            elif (
                name.startswith("secret/")
                and path.suffix == ".ans"
                and not path.with_suffix(".in").exists()
            ):
                self.gaps.append(f"data/{name}{path.name} has no input")
        if own and name.startswith("secret/") and len(self.cases) == before:
            self.gaps.append(f"the group data/{name} has settings, but no cases")

    def missing(self) -> str:
        """Why the cases are not all that the package should have, if they are not."""
        secret = sum(c.name.startswith("secret/") and not c.is_saved_failure for c in self.cases)
        rules = read_yaml(self.root / "generators" / "generators.yaml").get("data")
        declared = _declared(rules.get("secret")) if isinstance(rules, dict) else 0
        if secret < declared:
            lists = f"generators.yaml lists at least {declared} secret cases"
            return f"{lists}, and data/secret has {secret}; `bt generate` makes them"
        return next(iter(self.gaps), "" if secret else "data/secret has no cases")
