"""The files of a package's statement and editorial, in the forms that its reader needs."""

import re
from dataclasses import replace
from pathlib import Path

from judge.authoring.export import latex, statement, webpage
from judge.authoring.export.statement import Notify
from judge.core import data
from judge.core.model import Data
from judge.core.problem import Problem
from judge.languages.table import files_in

FILE_NAME = re.compile(r"\w[\w.-]*", re.ASCII)
Files = dict[str, Data]


def _samples(problem: Problem) -> list[tuple[str, str]]:
    """The samples that a statement can show. A submission never sees an interactor's input."""

    def text(content: Data | None) -> str:
        return data.read(content or b"").decode(errors="replace")

    shown = [case for case in problem.cases if case.is_sample and not problem.interactive]
    return [(text(case.input), text(case.answer)) for case in shown]


def _markdown_files(found: statement.Document, file_name: str, notify: Notify) -> Files:
    files: Files = {file_name: found.markdown.encode()}
    for name, path in found.images.items():
        files[str(Path(name))] = path
        if path.suffix.lower() == ".gif" or not all(map(FILE_NAME.fullmatch, Path(name).parts)):
            notify(f"2025-09 wants {name} as PNG, JPEG or SVG, named in letters, digits and _.-")
    return files


def _latex_files(path: Path, target: str, notify: Notify) -> Files:
    """A statement that is LaTeX already goes as it is, with the files beside it."""
    files: Files = {str(file.relative_to(path.parent)): file for file in files_in(path.parent)}
    if "problem.tex" in files:
        files.setdefault("problem.en.tex", files.pop("problem.tex"))
    if target == "domjudge" and "problem.pdf" not in files:
        pdf = path.with_suffix(".pdf")
        if pdf.is_file():
            files["problem.pdf"] = pdf
        else:
            notify(f"DOMjudge shows no LaTeX: put a PDF of it at {pdf}, and export again")
    return files


def statement_files(problem: Problem, target: str, notify: Notify) -> tuple[str, Files]:
    """The problem's title, and the files of its statement's folder."""
    path = problem.about.statement
    if path and path.suffix == ".tex":
        return problem.about.title or problem.id, _latex_files(path, target, notify)
    if path and path.suffix in (".pdf", ".html", ".htm"):
        notify(f"left out {path.name}: only Markdown and LaTeX are exported")
        path = None
    if path:
        markdown = data.read_text(path)
        folder = path.parent
        for other in sorted(folder.glob("problem.*.*")):
            if other.stem != path.stem:
                notify(f"left out {other.name}: only {path.name} is exported")
    else:
        notify(f"{problem.id} has none in Markdown or LaTeX, so a placeholder stands in")
        markdown = f"The statement is not included. {problem.about.url}\n"
        folder = problem.root
    found = statement.read(markdown, folder, problem.about.title, notify)
    found = replace(found, title=_one_line(found.title) or problem.id)
    if target == "domjudge":
        page = webpage.page(found, _samples(problem), notify)
        return found.title, {"problem.html": page.encode()}
    files = latex.files(found, notify)  # For 2025-09 too, since BAPCtools reads no Markdown.
    if target != "legacy":
        files |= _markdown_files(found, "problem.en.md", notify)
    return found.title, files


def editorial_files(problem: Problem, target: str, notify: Notify) -> Files:
    """Return the files of the package's solution/ folder."""
    path = problem.about.editorial
    if not path:
        return {}
    if target != "2025-09":
        notify(f"left out {path.name}, since only 2025-09 has a place for it")
        return {}
    if path.parent == problem.root / "solution":
        return {str(file.relative_to(path.parent)): file for file in files_in(path.parent)}
    if path.suffix != ".md":
        notify(f"left out {path.name}: only Markdown is exported")
        return {}
    found = statement.read(data.read_text(path), path.parent, "", notify)
    return _markdown_files(found, "solution.en.md", notify)


def _one_line(text: str) -> str:
    return " ".join("".join(char if char.isprintable() else " " for char in text).split())
