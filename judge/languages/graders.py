"""Solutions that are only functions, and are built together with a grader that calls them."""

import re
from dataclasses import replace
from pathlib import Path

from judge.core.problem import BuildRules
from judge.languages import java
from judge.languages.compiler import Recipe
from judge.languages.table import Language


def grader_for(rules: BuildRules, language: Language) -> Path | None:
    fitting = (path for path in rules.graders if path.suffix in language.extensions)
    return next((path for path in fitting if path.stem == "grader"), None)


def _solution_file(recipe: Recipe, grader: bytes, name: str) -> str:
    """The name under which the grader looks for the solution."""
    if recipe.language.id == "java":
        public = java.public_class(recipe.files[recipe.entry])
        name = public if public and public != "grader" else name
    elif re.search(rb"""(?m)^\s*(from|import|mod)\s+solution\b|["']\./solution\b""", grader):
        name = "solution"
    suffixes = recipe.language.extensions
    return name + (suffixes[0] if recipe.language.is_python else Path(recipe.entry).suffix)


def with_grader(recipe: Recipe, rules: BuildRules) -> tuple[Recipe, str | None]:
    """The recipe with the grader in it; and what to start, if the compiler does not decide that."""
    language = recipe.language
    grader = grader_for(rules, recipe.language)
    assert grader
    headers = (p for p in rules.graders if language.has_headers and p.suffix.startswith(".h"))
    added = grader, *headers
    own = _solution_file(recipe, grader.read_bytes(), rules.solution_name)
    files = {name: text for name, text in recipe.files.items() if name != recipe.entry}
    files |= {own: recipe.files[recipe.entry]} | {path.name: path.read_bytes() for path in added}
    others = (name for name in recipe.sources if name not in (recipe.entry, own, grader.name))
    recipe = replace(recipe, files=files, sources=(grader.name, own, *others))
    if language.id == "java":
        return recipe, java.file_and_main_class(files[grader.name], grader.stem)[1]
    if any("{entry}" in word for word in language.run):  # Its syntax check is for the solution.
        return replace(recipe, entry=own), grader.name
    return replace(recipe, entry=grader.name), None
