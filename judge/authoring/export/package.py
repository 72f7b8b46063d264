"""Writing a problem as an ICPC package, for Kattis, BAPCtools or DOMjudge."""

import functools
import math
import os
import re
import uuid
from collections.abc import Mapping
from pathlib import Path

from judge.authoring.export import domjudge, programs
from judge.authoring.export.comparison import with_stated_comparison
from judge.authoring.export.pages import Files, editorial_files, statement_files
from judge.authoring.export.spelling import as_yaml
from judge.authoring.export.subtasks import subtasks_of
from judge.authoring.export.testdata import DataFolder, one_line
from judge.core import data
from judge.core.errors import InputError
from judge.core.files import drafts, write_folder
from judge.core.model import MIB, Comparison
from judge.core.notes import note
from judge.core.problem import Problem, programs_of
from judge.execution.pool import Pool
from judge.judging.job import DEFAULT_OUTPUT_MIB

TEX_SPECIALS = re.compile(r"[\\{}%#]|\^(?=\^)")


def _refuse_what_is_lost(problem: Problem, target: str) -> None:
    rules = problem.build
    if rules.include or rules.graders:
        what = "files that are built with each submission (include/, or a grader)"
        raise InputError(f"{problem.id}: {what} cannot be exported")
    if problem.scoring and target == "domjudge":
        why = "it has subtasks or scores, and DOMjudge has neither"
        fix = "use --format legacy or 2025-09, or give --pass-fail"
        raise InputError(f"{problem.id}: {why}; {fix}")
    if problem.passes > 1 and target != "2025-09":
        raise InputError(f"{problem.id}: only --format 2025-09 can hold a multi-pass problem")


def _name_without_tex(title: str) -> str:
    """BAPCtools pastes the name into LaTeX, so TeX's own characters become their wide forms."""
    name = TEX_SPECIALS.sub(lambda match: chr(ord(match[0]) + 0xFEE0), title)
    if name != title:
        note(f'the name in problem.yaml is "{name}", since BAPCtools reads a name as LaTeX')
    return name


def _sizes(problem: Problem) -> dict[str, float]:
    """Return the limits in whole MiB. A system's own output limit may be too small."""
    longest = max(sum(map(len, data.chunks(case.answer or b""))) for case in problem.cases)
    output = problem.limits.output_mib or max(DEFAULT_OUTPUT_MIB, 2 * longest / MIB)
    return {"memory": math.ceil(problem.limits.memory_mib), "output": math.ceil(output)}


def _settings(problem: Problem, target: str, names: dict[str, str], cases: DataFolder) -> Files:
    """problem.yaml, and the other files that hold limits and flags."""
    legacy = target != "2025-09"
    seconds = problem.limits.cpu_seconds
    flags = cases.flags
    files = Files()
    if target == "domjudge" and problem.interactive and flags:
        raise InputError(
            f"{problem.id}: DOMjudge gives an interactor no arguments, such as {flags[0]}"
        )
    config: dict[str, object] = {"problem_format_version": "legacy" if legacy else target, **names}
    limits = _sizes(problem)
    rules = problem.build
    limits |= {"code": math.ceil(rules.code_kib)} if rules.code_kib else {}
    if legacy:
        custom = "custom interactive" if problem.interactive else "custom"
        custom += " score" if cases.writes_scores else ""
        config |= {"type": "scoring"} if problem.scoring else {}
        config |= {
            "validation": custom if programs_of(problem.judged_by) else "default",
            "limits": limits,
        }
        config |= {"validator_flags": one_line(problem, flags)} if flags else {}
        config |= {"grading": {"show_test_data_groups": True}} if problem.scoring else {}
        if rules.languages:
            note("left out `languages`, which only 2025-09 has")
        files[".timelimit"] = f"{seconds:.15g}\n".encode()
    else:
        kinds = {
            "scoring": problem.scoring,
            "interactive": problem.interactive,
            "multi-pass": problem.passes > 1,
        }
        first, *others = [kind for kind, applies in kinds.items() if applies] or ["pass-fail"]
        config["type"] = [first, *others] if others else first
        limits |= {"validation_passes": problem.passes} if problem.passes > 1 else {}
        config |= {"languages": list(rules.languages)} if rules.languages else {}
        config |= {"allow_file_writing": True} if problem.files.writable else {}
        limits |= {"time_resolution": seconds} if seconds % 1 else {}
        config["limits"] = {"time_limit": float(seconds), **limits}
    return files | {"problem.yaml": as_yaml(config)}


def _destination(target: str, out: Path) -> Path:
    if target == "domjudge":
        out = out if out.suffix == ".zip" else Path(f"{out}.zip")
        if os.path.lexists(out):
            raise InputError(f"{out} exists; export writes only to a new file")
        if not re.fullmatch(r"[\w-]+", out.stem, re.ASCII):
            raise InputError(
                f"{out}: DOMjudge takes the zip's name as the problem's id; "
                "use letters, digits, - and _"
            )
    elif out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise InputError(f"{out} is not empty; export writes only to a new or empty folder")
    return out


def _write_folder(out: Path, files: Files, links: Mapping[str, str]) -> None:
    """The package is whole before its repeated cases become links."""
    write_folder(out, files)
    for name in filter(domjudge.is_script, files):
        (out / name).chmod(0o755)
    for name, first in links.items():
        with drafts(out / name) as (draft,):
            draft.symlink_to(os.path.relpath(out / first, draft.parent))


def write_package(pool: Pool, problem: Problem, target: str, out: Path) -> Path:
    """`target` is legacy, 2025-09 or domjudge. Returns the folder or the zip that was written."""
    out = _destination(target, out)
    legacy = target != "2025-09"
    problem = with_stated_comparison(problem)
    _refuse_what_is_lost(problem, target)
    has_credit = programs.has_credit(problem)
    subtasks = subtasks_of(problem, has_credit=has_credit)
    cases = DataFolder(problem, subtasks, legacy=legacy, has_credit=has_credit)
    title, pages = statement_files(
        problem, target, functools.cache(lambda text: note(f"statement: {text}"))
    )
    names = {
        "name": title if legacy else _name_without_tex(title),
        # The same for each export to one place; BAPCtools objects to two folders with one uuid.
        "uuid": str(uuid.uuid5(uuid.NAMESPACE_URL, f"{out.resolve().as_uri()}#{problem.id}")),
    }
    names |= {"source": problem.about.credit} if problem.about.credit else {}
    folder = "problem_statement" if legacy else "statement"
    files = {f"{folder}/{name}": content for name, content in pages.items()}
    editorial = editorial_files(problem, target, lambda text: note(f"editorial: {text}"))
    files |= {f"solution/{name}": content for name, content in editorial.items()}
    files |= _settings(problem, target, names, cases) | cases.files
    files |= programs.output_validators(problem, legacy=legacy) | programs.input_validators(problem)
    files |= programs.submissions(pool, problem, subtasks, legacy=legacy)
    if target == "domjudge":
        domjudge.write_zip(out, files | domjudge.checker_scripts(files))
    else:
        _write_folder(out.resolve(), files, cases.links)
        if not re.fullmatch("[a-z0-9]+", out.resolve().name):
            note("Kattis wants the package's folder named in small letters and digits only")
    if problem.limits.time_factors:
        note("left out `time_factors`: a package has one time limit for all languages")
    if problem.files.input or problem.files.output:
        note("a package's programs use standard input and output, not the problem's files")
    how = problem.judged_by if isinstance(problem.judged_by, Comparison) else Comparison()
    if how.ignore_case == "yes-no":
        note("the format cannot ignore the case of only YES and NO: in the package, case counts")
    if how.exact_integers and how.absolute:
        note("in the package, the tolerance applies to whole numbers too")
    if how.spaces not in ("exact", "strict", "tokens"):
        note("the format cannot compare by lines: the package compares tokens")
    return out
