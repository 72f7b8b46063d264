"""A folder of cases with no configuration, under any of the usual naming schemes."""

import os
import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from judge.core import data
from judge.core.errors import InputError
from judge.core.problem import Case, Problem
from judge.languages.table import is_executable

MAX_FILES = 200_000
INPUT = "input"
ANSWER = "answer"
OUTPUT = "output"
ROLES = dict.fromkeys(["in", "inp", "input", "inputs"], INPUT)
ROLES |= dict.fromkeys(["ans", "a", "answer", "answers", "expected", "ok"], ANSWER)
ROLES |= dict.fromkeys(["out", "output", "outputs"], OUTPUT)
WORD = "|".join(sorted(set(ROLES) - {"a", "ok"}, key=len, reverse=True))
SCHEMES = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?P<name>.+)\.(?P<role>{WORD}|ok)(\.txt)?",  # 1.in, 1.in.txt
        r"(?P<name>\d+)\.(?P<role>a)",  # Polygon; its inputs have no extension
        rf"(?P<role>{WORD})[-_.]?(?P<name>\d[\w-]*|)(\.txt)?",  # input1.txt, input.txt
        rf"(?P<role>{WORD})[-_](?P<name>.+)\.txt",  # input_big.txt
        rf"(?P<name>.+)[-_](?P<role>{WORD})\.txt",  # big_input.txt
        rf"(?P<name>.+_)(?P<role>{WORD})(?P<number>\d+)\.txt",  # a_input0.txt (competitest.nvim)
        rf"(?P<name>.+\.)(?P<role>{WORD})(?P<number>\d+)",  # a.in1 (cpbooster)
        rf"(?P<name>.+)\.(?P<role>{WORD})(?P<number>\.\d+\w?)",  # task.in.1
    )
]
CASE_FOLDERS = ("test", "tests", "testcases", "cases", "data")
IGNORED = ("__pycache__", "__MACOSX", "node_modules", "submissions")


def natural(name: str) -> list[tuple[int, str]]:
    """A key that puts 2 before 10."""
    parts = re.split(r"([0-9]+)", name)
    return [(int(p), p) if i % 2 else (0, p.lower()) for i, p in enumerate(parts)] + [(-1, name)]


def walk(root: Path, skipping: Sequence[Path] = ()) -> list[str]:
    found: list[str] = []
    seen = set(map(os.path.realpath, skipping))
    for parent, folders, files in os.walk(root, followlinks=True):
        fresh = (real := os.path.realpath(parent)) not in seen and "pyvenv.cfg" not in files
        seen.add(real)
        folders[:] = sorted(f for f in folders if fresh and f[0] != "." and f not in IGNORED)
        prefix = parent[len(str(root)) + 1 :]
        found += [os.path.join(prefix, f) for f in files if fresh and f[0] not in ".#"]
        if len(found) > MAX_FILES:
            raise InputError(f"{root}: more than {MAX_FILES} files; name the folder of the cases")
    return found


def classify(file: str) -> tuple[str, str] | None:
    """The case that a file belongs to, and its role there."""
    *folders, base = file.split("/")
    role_folders = [ROLES[f.lower()] for f in folders if re.fullmatch(WORD, f.lower())]
    folders = [f for f in folders if not re.fullmatch(WORD, f.lower())]
    if match := next(filter(None, (scheme.fullmatch(base) for scheme in SCHEMES)), None):
        name = match["name"] + match.groupdict().get("number", "")
        return "/".join(filter(None, [*folders, name])) or "1", ROLES[match["role"].lower()]
    if role_folders and Path(base).suffix.lower() in ("", ".txt"):
        return "/".join([*folders, Path(base).stem]), role_folders[-1]
    return ("/".join([*folders, base]), INPUT) if base.isdigit() else None


def find_cases(root: Path, *, raw: bool, among: Sequence[str] | None = None) -> list[Case]:
    """The cases that all the files below `root` make, or only those `among` them."""
    roles: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    listed = [
        f
        for f in (walk(root) if among is None else among)
        if not (f.endswith("a.out") and is_executable(root / f))
    ]
    files = [(file, found) for file in sorted(listed) if (found := classify(file))]
    inputs = {name for _, (name, role) in files if role == INPUT}
    names = {name.lower(): name for name in inputs}
    for file, (name, role) in files:
        roles[name if name in inputs else names.get(name.lower(), name)][role].append(file)
    cases = []
    for name in sorted(roles, key=natural):
        given = roles[name][INPUT]
        answers = roles[name][ANSWER] or roles[name][OUTPUT]
        for kind, rivals in ("input", given), ("answer", answers):
            if len(rivals) > 1:
                both = f"{rivals[0]} and {rivals[1]} could both be the {kind} of case {name}"
                raise InputError(f"{root} is ambiguous: {both}; remove or rename one")
        if not given and not answers[0].endswith(("output.txt", "out.txt")):
            raise InputError(f"{root}: {answers[0]} is an answer without an input")
        if given:
            paths = [root / file for file in given + answers]
            if odd := [path for path in paths if not path.is_file()]:
                raise InputError(f"{odd[0]}: not a regular file, or a link to nothing")
            contents = [path if raw else data.normalized(path) for path in paths]
            cases.append(Case(name, contents[0], contents[1] if answers else None))
    return cases


def case_folder(folder: Path) -> Path:
    """Return the folder's one subfolder such as tests/, unless some cases lie beside that."""
    inner = [folder / name for name in CASE_FOLDERS if (folder / name).is_dir()]
    beside = any(classify(path.name) for path in folder.iterdir() if path.name != "a.out")
    return inner[0] if len(inner) == 1 and not beside else folder


def load(folder: Path, skipping: Sequence[Path], *, raw: bool) -> Problem:
    root = case_folder(folder)
    cases = find_cases(root, raw=raw, among=walk(root, skipping))
    if not cases:
        names = "1.in with 1.ans or 1.out, or input1.txt with output1.txt"
        raise InputError(f"{folder} has no cases; they are pairs of files such as {names}")
    return Problem(folder.name, folder, cases=tuple(cases), regression=root / "regression")
