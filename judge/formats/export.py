"""Writing a problem as an ICPC package."""

import hashlib
import math
import re
import uuid
from pathlib import Path

import yaml

from judge import data
from judge.checkers import styles_of
from judge.errors import InputError
from judge.execution.pool import Notify
from judge.formats import latex, standalone
from judge.formats.jury import FOLDERS
from judge.formats.scaffold import write_folder
from judge.languages.build import identify
from judge.languages.gather import gather
from judge.languages.table import files_in
from judge.model import Case, Comparison, Data, Problem, Source

Files = dict[str, Data]
LEGACY_FOLDERS = ("accepted", "wrong_answer", "time_limit_exceeded", "run_time_error")


def _yaml(value: object) -> bytes:
    return yaml.safe_dump(value, sort_keys=False, allow_unicode=True).encode()


def _safe(name: str) -> str:
    return re.sub(r"[^A-Za-z0-9_.-]+", "-", name).strip("-.") or "x"


def _flags(how: Comparison) -> list[str]:
    flags = [] if how.ignore_case else ["case_sensitive"]
    flags += ["space_change_sensitive"] if how.spaces == "exact" else []
    for kind, amount in ("absolute", how.absolute), ("relative", how.relative):
        flags += [] if amount is None else [f"float_{kind}_tolerance", repr(amount)]
    return flags


def _cases(problem: Problem) -> Files:
    """Numbered, so that they keep their order; without repeats, which the tools object to."""
    groups: dict[str, dict[bytes, Case]] = {"sample": {}, "secret": {}}
    for case in problem.cases:
        if why := case.obstacle(problem.interactive):
            raise InputError(f"{problem.id}: {case.name}: {why}")
        key = hashlib.sha256(data.read(case.input)).digest()
        if case.is_sample or key not in groups["sample"]:
            groups["sample" if case.is_sample else "secret"].setdefault(key, case)
    groups["secret"] = groups["secret"] or groups["sample"]  # The format wants at least one.
    files: Files = {}
    for group, cases in groups.items():
        for number, case in enumerate(cases.values(), 1):
            label = _safe(case.name.removeprefix(group + "/")).replace(".", "_")
            stem = f"data/{group}/{number:0{len(str(len(cases)))}}"
            stem += "" if label.isdigit() else f"-{label}"
            files |= {f"{stem}.in": case.input, f"{stem}.ans": case.answer or b""}
    return files


def _group_settings(problem: Problem, legacy: bool) -> tuple[list[str], Files]:
    """The output validator's flags, and the files that carry flags in this version."""
    kinds = {
        (c.comparison, c.checker_args, c.validator_args, c.args, c.files) for c in problem.cases
    }
    comparison, checker_args, validator_args, *extras = kinds.pop()
    if kinds or any(extras) or problem.include:
        raise InputError(
            f"{problem.id}: settings for single cases, and include/, cannot be exported"
        )
    flags = list(checker_args) if problem.checkers else _flags(comparison or problem.comparison)
    given = list(dict(validator_args).get("", ()))
    if legacy:
        return flags, {
            "data/testdata.yaml": _yaml({"input_validator_flags": " ".join(given)})
        } if given else {}
    both = {"input_validator_args": given, "output_validator_args": flags}
    used = {key: value for key, value in both.items() if value}
    return flags, {f"data/{g}/test_group.yaml": _yaml(used) for g in ("sample", "secret") if used}


def _program(source: Source, target: str, as_folder: bool = False) -> Files:
    if source.path.is_dir():
        return {f"{target}/{file.relative_to(source.path)}": file for file in files_in(source.path)}
    files, entry = gather(source, identify(source))
    if as_folder or len(files) > 1:
        main = "__main__.py" if entry.endswith(".py") and len(files) > 1 else entry
        return {f"{target}/{main if name == entry else name}": text for name, text in files.items()}
    return {
        f"{target.rpartition('/')[0]}/{entry}" if entry.endswith(".java") else target: source.path
    }


def _programs(problem: Problem, legacy: bool, notify: Notify) -> Files:
    files: Files = {}
    named = {f"accepted/{source.path.name}": source for source in problem.solutions}
    for name, source in (named | {jury.source.name: jury.source for jury in problem.jury}).items():
        folder, _, base = name.partition("/")
        if folder in (LEGACY_FOLDERS if legacy else FOLDERS):
            files |= _program(source, f"submissions/{folder}/{_safe(base)}")
        else:
            notify(f"left out {name}: the format has no folder {folder}")
    if not any(name.startswith("submissions/accepted/") for name in files):
        notify(f"{problem.id} has no solution: a package needs one in submissions/accepted/")
    for source in problem.validators:
        files |= _program(source, f"input_validators/{_safe(source.path.name)}")
    if own := problem.generator and standalone.validator(problem.generator):
        files["input_validators/validate.py"] = own.encode()
    elif not problem.validators:
        notify(f"{problem.id} has no validator: a package needs one in input_validators/")
    for source in problem.checkers:
        text = b"".join(gather(source, identify(source))[0].values())
        if styles_of(source.style, text) != ("kattis",) or (problem.checkers[1:] and not legacy):
            raise InputError(f"{source.name}: a package takes one checker in the Kattis convention")
        target = f"output_validators/{_safe(source.path.stem)}" if legacy else "output_validator"
        files |= _program(source, target, as_folder=True)
    return files


def _statement(problem: Problem, folder: str, title: str) -> Files:
    path = problem.statement
    if path and path.suffix == ".tex":
        return {f"{folder}/{file.relative_to(path.parent)}": file for file in files_in(path.parent)}
    markdown = data.read_text(path) if path else f"The statement is not included. {problem.url}"
    return {f"{folder}/problem.en.tex": latex.statement(title, markdown).encode()}


def write_package(problem: Problem, version: str, out: Path, notify: Notify) -> None:
    if out.exists() and any(out.iterdir()):
        raise InputError(f"{out} is not empty; export writes only to a new or empty folder")
    legacy, title, limits = version == "legacy", problem.title or problem.id, problem.limits
    flags, files = _group_settings(problem, legacy)
    config: dict[str, object] = {"problem_format_version": version, "name": title}
    # The same for each export to one place; BAPCtools objects to two folders with one uuid.
    config["uuid"] = str(uuid.uuid5(uuid.NAMESPACE_URL, f"{out.resolve().as_uri()}#{problem.id}"))
    config |= {"source": problem.credit} if problem.credit else {}
    sizes = {"memory": limits.memory_mib, "output": limits.output_mib}
    whole: dict[str, float] = {key: math.ceil(mib) for key, mib in sizes.items() if mib}
    if legacy:
        custom = "custom interactive" if problem.interactive else "custom"
        config |= {"validation": custom if problem.checkers else "default", "limits": whole}
        config |= {"validator_flags": " ".join(flags)} if flags else {}
        files[".timelimit"] = f"{limits.cpu_seconds:g}\n".encode()
    else:
        config["type"] = "interactive" if problem.interactive else "pass-fail"
        whole |= {"time_resolution": limits.cpu_seconds} if limits.cpu_seconds % 1 else {}
        config["limits"] = {"time_limit": float(limits.cpu_seconds), **whole}
    files |= {"problem.yaml": _yaml(config)} | _cases(problem) | _programs(problem, legacy, notify)
    files |= _statement(problem, "problem_statement" if legacy else "statement", title)
    write_folder(out.resolve(), files)
    if problem.input_file or problem.output_file:
        notify("a package's programs use standard input and output, not the problem's files")
    if problem.comparison.spaces == "lines":
        notify("the format cannot compare by lines: the package compares tokens")
    if not re.fullmatch("[a-z0-9]+", out.resolve().name):
        notify("Kattis wants the package's folder named in small letters and digits only")
