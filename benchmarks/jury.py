"""Asking an ICPC package's own input validators."""

import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from material import Problem

JUDGE = (sys.executable, "-m", "judge")


def objections(problem: Problem, inputs: Sequence[bytes]) -> list[str] | None:
    """For each input, why it is illegal, or "". None if no validator here accepts the samples."""
    samples = [sample.input for sample in problem.samples]
    names = [f"{index}.in" for index in range(len(samples) + len(inputs))]
    if not problem.package:
        return None
    with tempfile.TemporaryDirectory() as folder:
        for name, content in zip(names, [*samples, *inputs], strict=True):
            Path(folder, name).write_bytes(content)
        argv = [*JUDGE, "validate", str(problem.package.resolve()), *names]
        output = subprocess.run(argv, cwd=folder, capture_output=True, text=True).stdout
    lines = [line for line in output.splitlines() if line.startswith(("ok ", "illegal "))]
    found = ["" if line.startswith("ok ") else line for line in lines]
    if len(found) != len(names) or any(found[: len(samples)]):
        return None
    return found[len(samples) :]
