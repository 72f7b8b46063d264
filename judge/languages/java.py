"""Java's rules about names: a file is called after its public class, and any class may start."""

import re
from pathlib import Path

NOT_CODE = re.compile(r'//[^\n]*|/\*.*?\*/|""".*?"""|"(?:\\.|[^"\\])*"|\'(?:\\.|[^\'\\])*\'', re.S)
DECLARATION = re.compile(r"[{}]|\b(public\b[\w\s-]*?\b)?(?:class|enum|record|interface)\s+([\w$]+)")


def code_of(source: bytes) -> str:
    """The source without comments and strings, but with all of its lines."""
    return NOT_CODE.sub(lambda m: " " + "\n" * m[0].count("\n"), source.decode(errors="replace"))


def top_level(code: str) -> list[tuple[int, str, bool]]:
    """Each outermost class: where it is, its name, and whether it is public."""
    depth, found = 0, []
    for match in DECLARATION.finditer(code):
        if match[2] and depth == 0:
            found.append((match.start(2), match[2], bool(match[1])))
        depth += {"{": 1, "}": -1}.get(match[0], 0)
    return found


def public_class(source: bytes) -> str | None:
    return next((name for _, name, public in top_level(code_of(source)) if public), None)


def main_class(build: Path, preferred: str) -> str:
    """The compiled class that has a `main`, going by the names in its constant pool."""

    def rank(path: Path) -> tuple[bool, ...]:
        code = path.read_bytes()
        named = b"\1\0\4main" in code
        classic = named and b"([Ljava/lang/String;)V" in code
        return classic, named, path.stem == preferred, path.stem == "Main", "$" not in path.stem

    best = max(sorted(build.rglob("*.class")), key=rank, default=None)
    return ".".join(best.relative_to(build).with_suffix("").parts) if best else preferred
