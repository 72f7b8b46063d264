"""The tests that problem.xml lists, as cases that are stored or still to be made."""

import re
import shlex
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

from judge.core import data
from judge.core.model import Data
from judge.core.problem import Case, Generated, Source
from judge.problems.formats import plain
from judge.problems.formats.polygon.descriptor import Descriptor
from judge.problems.formats.polygon.programs import helper_of, obstacle

MAX_TESTS = 20_000
PATTERN = re.compile(r"[^%]*(%0?[0-9]?d)[^%]*")


class Test(NamedTuple):
    name: str  # Of its case.
    listed: Element

    @property
    def group(self) -> str:
        return self.listed.get("group", "")


class Found(NamedTuple):
    tests: list[Test]  # Empty if it is not known which case is which test.
    cases: list[Case]  # With any that the user added.
    missing: str
    folder: Path


class Unavailable(Exception):
    """Why a test's input cannot be made."""


def chosen(xml: Descriptor) -> Element:
    """The testset that decides the verdict. It is empty if the file has none."""
    named = {each.attrib["name"]: each for each in xml.all("testset[@name]")}
    if len(named) > 1 and "tests" not in named:
        raise xml.error(f"none of its testsets ({', '.join(named)}) is called `tests`")
    testset = named.pop("tests" if "tests" in named else next(iter(named), ""), Element("testset"))
    xml.notes += [f"the testset `{name}` is not run, only `tests`" for name in named]
    return testset


def _words(command: str) -> list[str]:
    """Split as Windows does: only double quotes group words, and a backslash is plain."""
    lexer = shlex.shlex(command, posix=True)
    lexer.whitespace_split = True
    lexer.commenters = ""
    lexer.escape = ""
    lexer.quotes = '"'
    try:
        words = list(lexer)
    except ValueError:
        raise Unavailable(f"has an unclosed quote in `{command}`") from None
    if not words:
        raise Unavailable("is not in the package")
    if {"|", "<", ">"} & set(re.sub(r'"[^"]*"', "", command).split()):
        raise Unavailable(f"needs a shell for `{command}`")
    return words


class Reader:
    def __init__(self, xml: Descriptor, testset: Element, *, raw: bool, has_main: bool) -> None:
        self.xml = xml
        self.testset = testset
        self.raw = raw
        self.has_main = has_main
        self.is_tidy = xml.first("property[@name='tests-wellformed'][@value='true']") is not None
        self.generators: dict[str, tuple[Source | None, str | None]] = {}

    def _listed(self) -> list[Element]:
        listed = self.testset.findall("tests/test")
        text = self.testset.findtext("test-count")
        count = len(listed) if text is None else int(self.xml.number(text, "<test-count>"))
        if count > MAX_TESTS:
            raise self.xml.error(f"it has more than {MAX_TESTS} tests, the limit")
        if listed and count != len(listed):
            raise self.xml.error(f"<test-count> is {count}, but {len(listed)} tests are listed")
        return listed or [Element("test")] * count

    def _pattern(self, tag: str, default: str = "") -> re.Match[str]:
        text = (self.testset.findtext(tag) or default).strip()
        if not (match := PATTERN.fullmatch(text)):
            raise self.xml.error(f"<{tag}> must hold one number, as tests/%02d does, not `{text}`")
        return match

    @cached_property
    def _executables(self) -> dict[str, Element]:
        """Map each name by which a command may call an executable to that executable."""
        return {
            name.lower(): program
            for program in self.xml.all("executable")
            for file in program.iterfind("*[@path]")
            for path in [self.xml.path(file.attrib["path"])]
            for name in (path.name, path.stem)
        }

    def _generated(self, test: Element) -> Generated:
        name, *args = _words(test.get("cmd", ""))
        if name not in self.generators:
            program = self._executables.get(name.lower(), Element("executable"))
            source = helper_of(self.xml, program)
            why = obstacle(source, program, prints_data=True) if source else "not in the package"
            self.generators[name] = source, why
        source, why = self.generators[name]
        if why or not source:
            raise Unavailable(f"needs the generator {source.name if source else name}: {why}")
        return Generated(source, tuple(args), test.get("from-file", ""), is_tidied=self.is_tidy)

    def _stored(self, path: Path) -> Data | None:
        if not path.is_file():
            return None
        return path if self.raw else data.normalized(path)

    def _case(self, test: Test, given: Path, answer: Path) -> Case:
        if stored := self._stored(given):
            return Case(test.name, stored, self._stored(answer))
        generated = self._generated(test.listed)
        if not self.has_main:
            raise Unavailable("needs a main solution that runs here")
        # A generator may print other numbers here than on Polygon, so a stored answer may not fit.
        return Case(test.name, b"", None, generated=generated)

    def _added(self, folder: Path, declared: set[Path]) -> list[Case]:
        """The cases among the tests that problem.xml does not list, such as saved failures."""
        files = plain.walk(folder)
        if folder == self.xml.root:
            files = [file for file in files if file.startswith("regression/")]
        owners = {file: found[0] for file in files if (found := plain.classify(file))}
        taken = {owner for file, owner in owners.items() if folder / file in declared}
        rest = [file for file, owner in owners.items() if owner not in taken]
        return plain.find_cases(folder, raw=self.raw, among=rest)

    def _by_file_names(self, listed: list[Element]) -> Found:
        """Find the tests by their names, where problem.xml names no place or a wrong one."""
        folder = plain.case_folder(self.xml.root)
        cases = plain.find_cases(folder, raw=self.raw)
        names = [case.name for case in cases if not case.is_saved_failure]
        tests = list(map(Test, names, listed)) if len(names) == len(listed) else []
        return Found(tests, cases, _shortfall(len(names), len(listed)), folder)

    def _by_pattern(self, listed: list[Element]) -> Found:
        inputs = self._pattern("input-path-pattern")
        answers = self._pattern("answer-path-pattern", f"{inputs[0]}.a")
        tests = []
        cases = []
        declared = set()
        first_gap = ""
        for number, element in enumerate(listed, 1):
            prefix = "sample/" if element.get("sample") == "true" else ""
            tests.append(test := Test(prefix + (inputs[1] % number).strip(), element))
            given, answer = (self.xml.path(pattern[0] % number) for pattern in (inputs, answers))
            declared |= {given, answer}
            try:
                cases.append(self._case(test, given, answer))
            except Unavailable as why:
                first_gap = first_gap or f" ({self.xml.name(given)} {why})"
        folder = self.xml.path(inputs[0][: inputs.start(1)] + "1").parent
        missing = _shortfall(len(cases), len(listed)) + first_gap
        if missing and all(case.generated for case in cases):
            renamed = self._by_file_names(listed)
            if renamed.cases and all(case.answer for case in renamed.cases):
                return renamed
        taken = {test.name for test in tests}
        for case in self._added(folder, declared):
            cases.append(replace(case, name=f"added/{case.name}") if case.name in taken else case)
        return Found(tests, cases, missing, folder)

    def read(self) -> Found:
        listed = self._listed()
        has_paths = listed and self.testset.findtext("input-path-pattern")
        found = self._by_pattern(listed) if has_paths else self._by_file_names(listed)
        name = self.testset.get("name", "")
        groups = {t.name: t.group for t in found.tests}

        def with_arguments(case: Case) -> Case:
            group = ("--group", groups[case.name]) if groups.get(case.name) else ()
            return replace(case, validator_args=(("", ("--testset", name or "tests", *group)),))

        return found._replace(cases=list(map(with_arguments, found.cases)))


def _shortfall(present: int, listed: int) -> str:
    return f"only {present} of the {listed} tests in problem.xml are here" * (present < listed)
