"""Java's rules about names: a file is called after its public class, and any class may start."""

import re
from pathlib import Path

NOT_CODE = re.compile(r'//[^\n]*|/\*.*?\*/|""".*?"""|"(?:\\.|[^"\\])*"|\'(?:\\.|[^\'\\])*\'', re.S)
DECLARATION = re.compile(r"[{}]|\bpublic\b[\w\s-]*?\b(?:class|enum|record|interface)\s+([\w$]+)")


def public_class(source: bytes) -> str | None:
    depth = 0
    for match in DECLARATION.finditer(NOT_CODE.sub(" ", source.decode(errors="replace"))):
        if match[1] and depth == 0:
            return match[1]
        depth += {"{": 1, "}": -1}.get(match[0], 0)
    return None


def main_class(build: Path, preferred: str) -> str:
    """The compiled class that has a `main`, going by the names in its constant pool."""

    def rank(path: Path) -> tuple[bool, ...]:
        code = path.read_bytes()
        named = b"\1\0\4main" in code
        classic = named and b"([Ljava/lang/String;)V" in code
        return classic, named, path.stem == preferred, path.stem == "Main", "$" not in path.stem

    best = max(sorted(build.rglob("*.class")), key=rank, default=None)
    return ".".join(best.relative_to(build).with_suffix("").parts) if best else preferred
