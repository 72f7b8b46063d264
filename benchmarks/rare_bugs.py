"""Programs that are wrong on one test, which has about 50,000 others that are no larger."""

import json
from pathlib import Path
from typing import NamedTuple

PLANTED = Path(__file__).resolve().parent / "programs" / "planted.c"


class RareBug(NamedTuple):
    shape: list[str]  # Of one test.
    sample: str
    wrong: str


RARE_BUGS = {
    "a list": RareBug(["n: 1..10^5", "a[n]: 1..10^9"], "1\n1\n", "6\n6 1 5 4 6 2\n"),
    "a permutation": RareBug(
        ["n: 1..10^5", "p[n]: 1..n", "where permutation(p)"], "1\n1\n", "8\n7 2 8 5 1 4 6 3\n"
    ),
    "bits": RareBug(["n: 1..10^5", "s: [01]{n}"], "1\n1\n", "15\n110100100011101\n"),
    "a tree": RareBug(
        ["n: 2..10^5", "p[n-1]: 1..n", "where parents(p)"], "2\n1\n", "9\n1 2 1 4 3 6 2 7\n"
    ),
    "three numbers": RareBug(["a: 1..10^9, b: 1..10^9, c: 1..10^9"], "1 1 1\n", "31 17 36\n"),
}


def plant(bug: RareBug, folder: Path) -> list[str]:
    """Write a problem and its two programs, and return the arguments of `judge stress`."""
    folder.mkdir()
    shape = ["t: 1..10^4", "repeat t:", *(f"    {line}" for line in bug.shape)]
    if bug.shape[0].startswith("n:"):
        shape.append("where sum(n) <= 2*10^5")
    (folder / "shape.txt").write_text("\n".join(shape))
    (folder / "1.in").write_text(f"1\n{bug.sample}")
    (folder / "1.ans").write_text("0\n")
    lines = len(bug.wrong.splitlines())
    for name, wrong in ("mine.c", bug.wrong), ("right.c", ""):
        macros = f"#define LINES {lines}\n#define WRONG {json.dumps(wrong)}\n"
        (folder / name).write_text(macros + PLANTED.read_text())
    return [str(folder.absolute()), str(folder / "mine.c"), f"--reference={folder / 'right.c'}"]
