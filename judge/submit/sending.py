"""What goes to a site: under which names, and through which client."""

import os
from dataclasses import dataclass

from judge.core.problem import Problem, Source
from judge.languages import java, kotlin
from judge.languages.table import identify
from judge.submit.domjudge import Domjudge
from judge.submit.kattis import Kattis, id_in
from judge.submit.web import Client, Submission


@dataclass(frozen=True, kw_only=True)
class Destination:
    """Where the user wants a submission to go. What is None is worked out."""

    site: str
    remote_id: str | None
    url: str | None
    contest: str | None
    site_language: str | None


def names(site: str, name: str, problem: Problem | None) -> tuple[str, str]:
    """What the problem is called in the history, and what it is probably called on the site."""
    is_path = "/" in name or os.path.exists(name)
    there = problem.id if problem and is_path else name  # A short name may be the site's label.
    if site == "kattis":  # All its ids are in lower case.
        there = (id_in(problem.about.url if problem else "") or there).lower()
    return problem.id if problem else there, there


def submission(source: Source, content: bytes, problem: str, to: Destination) -> Submission:
    language = identify(source)
    file_name = source.path.name
    main_class = ""
    if language.id == "java":
        file_name, main_class = java.file_and_main_class(content, source.path.stem)
    elif language.id == "kotlin":
        main_class = kotlin.main_class(content, source.path.stem)
    return Submission(
        problem=to.remote_id or problem,
        file_name=file_name,
        source=content,
        language=language.id,
        extensions=language.extensions,
        site_language=to.site_language,
        main_class=main_class,
    )


def client_for(sent: Submission, to: Destination) -> Client:
    return Kattis(sent, to.contest) if to.site == "kattis" else Domjudge(sent, to.url, to.contest)
