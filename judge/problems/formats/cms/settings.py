"""task.yaml."""

import re
from pathlib import Path
from typing import Any

from judge.core import data
from judge.core.errors import InputError
from judge.core.model import Limits
from judge.core.problem import FileRules
from judge.problems.formats.values import number, unknown_keys
from judge.problems.formats.yaml_files import read_yaml

MAX_CASES = 10_000
ALIASES = {
    "nome_breve": "name",
    "nome": "title",
    "timeout": "time_limit",
    "memlimit": "memory_limit",
    "risultati": "public_testcases",
}
KEYS = """name title time_limit memory_limit infile outfile n_input public_testcases total_value
    score_type score_type_parameters score_mode score_precision output_only output_only_testcases
    output_optional_testcases num_processes user_io version primary_language feedback_level
    max_submission_number max_user_test_number min_submission_interval min_user_test_interval
    difficulty syllabuslevel""".split()


class Settings:
    def __init__(self, path: Path) -> None:
        self.path = path
        written = read_yaml(path)
        self.is_original = path.suffix == ".orig"  # Only task-maker reads such a file.
        if not written:
            raise self.error("it is empty")
        self.values = {ALIASES[key]: written[key] for key in ALIASES if key in written} | written
        own = {key: None for key in written if not key.startswith("token_")}
        self.notes = list(unknown_keys(own, [*KEYS, *ALIASES], path.name))

    def error(self, message: str) -> InputError:
        return InputError(f"{self.path}: {message}")

    def get(self, key: str) -> Any:
        return self.values.get(key)

    def amount(self, key: str, default: float) -> float:
        return number(self.values.get(key, default), f"{self.path}: `{key}`")

    def limits(self) -> Limits:
        usual = Limits()
        defaults = ("time_limit", usual.cpu_seconds, "s"), ("memory_limit", usual.memory_mib, "MiB")
        for key, default, unit in defaults:
            if key not in self.values:
                self.notes.append(f"{self.path.name} has no `{key}`, so it is {default:g} {unit}")
        seconds, memory = (self.amount(key, default) for key, default, _ in defaults)
        return Limits(seconds, memory)

    def _file_name(self, key: str, default: str) -> str:
        if key not in self.values:
            is_blank = re.search(rf"(?m)^{key}\s*:", data.read_text(self.path))
            # In task-maker's own task.yaml.orig, the default is the standard streams.
            return "" if is_blank or self.is_original else default
        name = self.values[key]
        if not isinstance(name, str) or not re.fullmatch(r"(\w[\w.+-]{0,99})?", name):
            raise self.error(f"`{key}` must be a plain file name or empty, not {name!r:.80}")
        return name

    def files(self) -> FileRules:
        return FileRules(
            self._file_name("infile", "input.txt"),
            self._file_name("outfile", "output.txt"),
            is_input_only_there=True,
        )

    def case_count(self) -> int | None:
        if (count := self.get("n_input")) is None:
            return None
        if not re.fullmatch(r"[0-9]{1,9}", str(count)) or not 0 < int(count) <= MAX_CASES:
            wanted = f"a whole number from 1 to {MAX_CASES}, the limit"
            raise self.error(f"`n_input` must be {wanted}, not {count!r:.80}")
        return int(count)

    def public_cases(self, count: int) -> set[int]:
        value = self.values.get("public_testcases", "")
        if value == "all":
            return set(range(count))
        words = list(map(str, value)) if isinstance(value, list) else str(value).split(",")
        found = set()
        for word in filter(None, map(str.strip, words)):
            if not re.fullmatch(r"[0-9]{1,9}", word) or int(word) >= count:
                wanted = f"`all`, or numbers from 0 to {count - 1} with commas between them"
                raise self.error(f"`public_testcases` must be {wanted}, not {word!r:.80}")
            found.add(int(word))
        return found
