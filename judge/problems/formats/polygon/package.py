"""From a folder with a problem.xml to a `Problem`."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from xml.etree.ElementTree import Element

from judge.core.errors import InputError
from judge.core.model import MIB, Limits
from judge.core.problem import About, Case, Credit, FileRules, Problem, Scoring
from judge.problems.formats import unread_layouts
from judge.problems.formats.polygon import points, programs, solutions, testset
from judge.problems.formats.polygon.descriptor import Descriptor

PERCENT = "treat-points-from-checker-as-percent"
KNOWN_ATTRIBUTES = ("cpu-name", "cpu-speed", "input-file", "output-file", PERCENT)
KNOWN_ASSETS = ("checker", "interactor", "validator", "validators", "solutions")


def _refuse_the_unsupported(xml: Descriptor, judging: Element) -> None:
    for key, value in judging.items():
        is_off = value == "1" if key == "run-count" else value in ("", "false")
        if key not in KNOWN_ATTRIBUTES and not is_off:
            raise xml.error(f'{key}="{value}" is not supported')
    for asset in xml.all("problem/assets/*"):
        if asset.tag not in KNOWN_ASSETS:
            raise xml.error(f"<{asset.tag}> is not supported")
    if "run-count" not in judging.attrib and xml.all("tags/tag[@value='run-twice']"):
        raise xml.error("a problem that is tagged run-twice is not supported")


def _file_name(xml: Descriptor, judging: Element, key: str, stream: str) -> str:
    if (name := judging.get(key, "").strip()) in ("", stream):
        return ""
    if name in (".", "..") or {"/", "\\"} & set(name):
        raise xml.error(f'{key}="{name}" must be a plain file name')
    if xml.all("interactor"):
        raise xml.error(f'{key}="{name}" is not supported in an interactive problem')
    return name


def _about(xml: Descriptor) -> About:
    def english_first(path: str) -> list[Element]:
        return sorted(xml.all(path), key=lambda each: each.get("language") != "english")

    def document(tag: str) -> Path | None:
        declared = english_first(f"{tag}[@path][@type='application/x-tex']")
        paths = (xml.path(each.attrib["path"]) for each in declared)
        return next(filter(Path.is_file, paths), None)

    return About(
        title=next((each.attrib["value"] for each in english_first("names/name[@value]")), ""),
        statement=document("statement"),
        editorial=document("tutorial"),
    )


def _scored(xml: Descriptor, problem: Problem, scoring: Scoring, *, is_percent: bool) -> Problem:
    if is_percent and any(group.combine == "all" for group in scoring.top.groups()):
        xml.notes.append("in a complete-group, a test that is only partly right earns nothing")
    credits = {
        name: Credit(worth, "percent" if is_percent else "points")
        for name, worth in points.worths(scoring.top).items()
    }
    cases = tuple(replace(case, credit=credits.get(case.name)) for case in problem.cases)
    return replace(problem, cases=cases, scoring=scoring)


def _invalid_tests(xml: Descriptor, tests: Element) -> Iterator[Path]:
    """One that is invalid only for some group or testset is passed over."""
    if not (pattern := testset.PATTERN.fullmatch(tests.findtext("input-path-pattern", "").strip())):
        return
    for number, test in enumerate(tests.iterfind("tests/test"), 1):
        if test.get("verdict") == "invalid" and not (test.get("group") or test.get("testset")):
            yield xml.path(pattern[0] % number)


def invalid_inputs(root: Path) -> list[Case]:
    """List the validator's own tests that it must refuse. A missing last newline may be why."""
    xml = Descriptor(root)
    paths = [path for tests in xml.all("validator/testset") for path in _invalid_tests(xml, tests)]
    return [
        Case(xml.name(path), path.read_bytes().replace(b"\r\n", b"\n"), None)
        for path in paths
        if path.is_file()
    ]


def load(root: Path, *, raw: bool) -> Problem:
    xml = Descriptor(root)
    judging = next(iter(xml.all("judging")), Element("judging"))
    _refuse_the_unsupported(xml, judging)
    tests = testset.chosen(xml)
    rules = programs.build_rules(xml)
    name = tests.get("name", "")
    limited = tests if len(tests) else xml.top
    main = solutions.programs(xml, name, {}, rules).reference
    found = testset.Reader(xml, tests, raw=raw, has_main=main is not None).read()
    if not found.cases and not found.missing:
        raise InputError(f"{root} has no cases, and its problem.xml lists no tests")
    groups = defaultdict(list)
    for test in found.tests:
        groups[test.group].append(test.name)
    problem = Problem(
        root.name,
        root,
        about=_about(xml),
        cases=tuple(found.cases),
        missing=found.missing,
        limits=Limits(
            xml.limit(limited, "time-limit", 1000, Limits.cpu_seconds),
            xml.limit(limited, "memory-limit", MIB, Limits.memory_mib),
        ),
        judged_by=programs.judged_by(xml),
        answered_by=main,
        build=rules,
        files=FileRules(
            _file_name(xml, judging, "input-file", "stdin"),
            _file_name(xml, judging, "output-file", "stdout"),
            is_input_only_there=True,
        ),
        programs=solutions.programs(xml, name, groups, rules),
        regression=found.folder / "regression",
    )
    if top := points.subtasks(xml, tests, found.tests):
        problem = _scored(xml, problem, Scoring(top), is_percent=judging.get(PERCENT) == "true")
    elif not found.tests and tests.findall(".//*[@points]"):
        xml.notes.append("its files are not the tests that problem.xml lists, so there is no score")
    if not name:
        xml.notes.append("problem.xml has no Polygon testset; cases are found by their names")
    if not main and any(case.answer is None for case in found.cases):
        xml.notes += [why for why in problem.programs.skipped if "the main solution" in why]
    unused = () if xml.all("checker") else unread_layouts.unused_checkers(root)
    return replace(problem, notes=(*(f"{root.name}: {note}" for note in xml.notes), *unused))
