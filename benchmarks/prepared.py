"""Real wrong programs, each in a workspace that is made once and then kept."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import jury
from submissions import SITES, Submission
from trial import LeftOut, Protocol, Trial

MANIFEST = "prepared.json"  # It is null for a program that cannot be measured.


class WrongProgram(NamedTuple):
    name: str
    workspace: str
    source: str
    reference: str
    python: str


def _prepare(submission: Submission, workspace: Path) -> WrongProgram | None:
    trial = Trial(submission, Protocol(jury.JUDGE, (), runs_fixes=False), workspace)
    try:
        wrong, reference, _ = trial.prepare()
    except LeftOut:
        return None
    return WrongProgram(submission.name, str(workspace), str(wrong), str(reference), trial.python)


def wrong_programs(material: Path, site: str, split: str, kept: Path) -> Iterator[WrongProgram]:
    for submission in SITES[site](material.resolve(), split):
        workspace = kept.resolve() / submission.name
        manifest = workspace / MANIFEST
        if not manifest.exists():
            workspace.mkdir(parents=True, exist_ok=True)
            manifest.write_text(json.dumps(_prepare(submission, workspace)))
        if fields := json.loads(manifest.read_text()):
            yield WrongProgram(*fields)
