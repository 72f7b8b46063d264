"""The programs that problem.xml declares: what builds them, and what they are for."""

import hashlib
import re
from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import Path
from xml.etree.ElementTree import Element

from judge.core import cache, data, folders
from judge.core.model import MIB, Comparison
from judge.core.problem import (
    BuildOptions,
    BuildRules,
    Checkers,
    Interactor,
    MissingInteractor,
    OutputJudge,
    Source,
)
from judge.languages.table import by_extension, languages
from judge.problems.formats.jury import why_not_runnable
from judge.problems.formats.polygon.descriptor import Descriptor

# What Polygon's own checkers do, for a folder that lacks their source.
STOCK = {
    "fcmp": Comparison(),
    "lcmp": Comparison("lines"),
    **dict.fromkeys(["wcmp", "ncmp", "icmp", "hcmp"], Comparison("tokens")),
    **dict.fromkeys(["yesno", "nyesno"], Comparison("tokens", ignore_case=True)),
    **{f"rcmp{n}": Comparison("tokens", absolute=10**-n, relative=10**-n) for n in (4, 6, 9)},
}
# In `for-types`, by the language's id here.
TYPES = {"cpp": "cpp.", "c": "c.", "python": "python.", "javascript": "js", "csharp": "csharp."}


def _standard(kind: str) -> tuple[str, ...]:
    """Old sources use names that later standards took or dropped, such as `data` and `gets`."""
    if not kind.startswith("cpp."):
        return ()
    year = re.search(r"(?:\+\+|ms20)(11|14|17|20|23)", kind)
    name = {"20": "2a", "23": "2b"}.get(year[1], year[1]) if year else "14"
    return (f"-std=gnu++{name}",)


def source_of(xml: Descriptor, program: Element) -> Source | None:
    """Return a program's source, the copy of it, or its binary. The file may be absent."""
    named = [e for tag in ("source", "copy", "binary") for e in program.iterfind(f"{tag}[@path]")]
    if not named:
        return None
    paths = [xml.path(each.attrib["path"]) for each in named]
    path = next((p for p in paths if p.is_file() and p.suffix != ".exe"), paths[0])
    flags = _standard(named[0].get("type", ""))
    resources = xml.root / "files"
    if flags and path.parent == xml.root and resources.is_dir():
        flags += (f"-I{resources}",)
    return Source(path, xml.name(path), options=BuildOptions(flags=flags))


def helper_of(xml: Descriptor, program: Element) -> Source | None:
    source = source_of(xml, program)
    return source and replace(source, helper=True, style="testlib")


def obstacle(source: Source, program: Element, *, prints_data: bool = False) -> str | None:
    """Why the program cannot run here, if it cannot."""
    if not source.path.is_file():
        return "not in the package"
    if source.path.suffix == ".exe":
        return "only a Windows binary"
    if re.match(r"python\.(pypy)?2", "".join(e.get("type", "") for e in program.findall("source"))):
        return "written for Python 2"
    code = data.read_start(source.path, MIB) if prints_data else b""
    if re.search(rb'"[^"\n]{0,200}%I64', code) and b"%ll" not in code:
        return "written for Windows, with %I64d in place of %lld"
    return why_not_runnable(source)


def _lacks_testlib(xml: Descriptor, source: Source) -> bool:
    return not any((at / "testlib.h").is_file() for at in (source.path.parent, xml.root / "files"))


def _checker(xml: Descriptor) -> Comparison | Checkers[Source]:
    if (declared := xml.first("checker")) is None:
        return Comparison()
    if (kind := declared.get("type", "testlib")) != "testlib":
        raise xml.error(f'a checker of type="{kind}" is not supported, only testlib')
    source = helper_of(xml, declared)
    name = declared.get("name", "")
    why = obstacle(source, declared) if source else "not in the package"
    stock = STOCK.get(name.removeprefix("std::").removesuffix(".cpp")) if "::" in name else None
    if stock and not xml.all("interactor") and (why or not source or _lacks_testlib(xml, source)):
        xml.notes.append(f"{name} cannot be built, so a comparison like it stands in")
        return stock
    source = source or Source(xml.root / "check.cpp", "check.cpp", helper=True, style="testlib")
    if why and not (source.path.is_file() and declared.find("*[@path]") is None):
        xml.notes.append(f"the checker {source.name} is {why}; --checker or --compare replaces it")
    return Checkers((source,))


def judged_by(xml: Descriptor) -> OutputJudge[Source] | MissingInteractor:
    checker = _checker(xml)
    if (declared := xml.first("interactor")) is None:
        return checker
    checkers = checker.programs if isinstance(checker, Checkers) else ()
    if not (source := helper_of(xml, declared)):
        return MissingInteractor(checkers)
    if why := obstacle(source, declared):
        xml.notes.append(f"the interactor {source.name} is {why}")
        return MissingInteractor(checkers)
    return Interactor(source, checkers)


def validators(xml: Descriptor) -> tuple[tuple[Source, ...], tuple[str, ...]]:
    """Return the validators that can run here, and a note on each that cannot."""
    found = []
    skipped = []
    for declared in xml.all("validator"):
        if source := helper_of(xml, declared):
            if why := obstacle(source, declared):
                skipped.append(f"skipped {source.name}: {why}")
            else:
                found.append(source)
    return tuple(found), tuple(skipped)


def _is_for(types: str, language: str) -> bool:
    """`types` are globs, such as `cpp.*;java11`. Any version of a language stands for it."""
    start = TYPES.get(language, language)
    globs = re.split(r"[;,\s]+", types)
    return any(fnmatchcase(start, glob) or glob.startswith(start) for glob in globs)


def _solution_resources(xml: Descriptor) -> dict[str, Path]:
    """Map a name in the folder of added files, such as `cpp/grader.cpp`, to its resource."""
    found: dict[str, Path] = {}
    for file in xml.all("resources/file[assets]"):
        path = xml.path(file.get("path", ""))
        users = {asset.get("name", "").lower() for asset in file.iterfind("assets/asset")}
        if (others := users - {"solution"}) and by_extension(path):
            raise xml.error(f"{path.name} is built into the {min(others)}, which is not supported")
        if "solution" in users:
            if not path.is_file():
                raise xml.error(f"solutions need {xml.name(path)}, which is not in the package")
            types = file.get("for-types", "*")
            found |= {f"{key}/{path.name}": path for key in languages() if _is_for(types, key)}
    return found


def build_rules(xml: Descriptor) -> BuildRules:
    if not (files := _solution_resources(xml)):
        return BuildRules()
    digest = hashlib.sha256()
    refused = {}
    for name, path in files.items():
        digest.update(repr((name, hashlib.sha256(path.read_bytes()).digest())).encode())
        language = languages()[name.partition("/")[0]]
        if path.suffix in language.extensions and not language.has_headers:
            refused[language.id] = f"{language.name} is refused: only C and C++ graders are built"

    def copy(draft: Path) -> None:
        for name, path in files.items():
            data.write(path, draft / name)

    xml.notes += refused.values()
    return BuildRules(
        include=cache.ensure(folders.cache("graders") / digest.hexdigest()[:32], copy),
        languages=tuple(key for key in languages() if key not in refused) if refused else (),
    )
