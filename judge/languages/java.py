"""Java's rules about names: a file is called after its public class, and any class may start."""

import re
from pathlib import Path

# As in lexing.py, what is never closed runs to the end, so that nothing is read twice.
NOT_CODE = re.compile(
    r'//[^\n]*|/\*.*?(?:\*/|\Z)|""".*?(?:"""|\Z)|"(?:\\.|[^"\\\n])*+"?|\'(?:\\.|[^\'\\\n])*+\'?',
    re.S,
)
DECLARATION = re.compile(
    r"[{}]|\b(public\b[\w\s-]{0,100}?\b)?(?:class|enum|record|interface)\s+([\w$]+)"
)
PACKAGE = re.compile(r"\bpackage\s++([\w$.\s]{1,500});")
MAIN_METHOD = r"\bvoid\s+main\s*\((?P<parameters>[^()]*)\)"
# A problem's title may be one of these words, which no class can have for a name.
KEYWORDS = """abstract assert boolean break byte case catch char class const continue default do
    double else enum extends false final finally float for goto if implements import instanceof int
    interface java long native new null package permits private protected public record return
    sealed short static strictfp super switch synchronized this throw throws transient true try var
    void volatile while yield""".split()


def class_name(stem: str) -> str:
    """Return the nearest name that a class can have.

    >>> [class_name(stem) for stem in ("twice-over", "1", "double", "a")]
    ['twice_over', 'p1', 'p_double', 'a']
    """
    name = "".join(char if f"a{char}".isidentifier() else "_" for char in stem)
    if name in KEYWORDS:
        return f"p_{name}"
    return name if name.isidentifier() else f"p{name}"


def code_of(source: bytes) -> str:
    """The source without comments and strings, but with all of its lines."""
    return NOT_CODE.sub(lambda m: " " + "\n" * m[0].count("\n"), source.decode(errors="replace"))


def top_level(code: str) -> list[tuple[int, str, bool]]:
    """List each outermost class: where it is, its name, and whether it is public."""
    depth = 0
    found = []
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


def _classes_with_main(code: str) -> dict[str, bool]:
    """Map each class with a `main`, as `Outer$Inner`, to whether that takes strings."""
    blocks: list[str | None] = []  # The open ones: a class's name, or None for any other.
    declared = None
    found: dict[str, bool] = {}
    for match in re.finditer(f"{DECLARATION.pattern}|{MAIN_METHOD}", code):
        if match[0] == "{":
            blocks.append(declared)
            declared = None
        elif match[0] == "}":
            del blocks[-1:]
        elif match[2]:
            declared = match[2]
        elif blocks and all(blocks):
            name = "$".join(filter(None, blocks))
            takes_strings = re.fullmatch(r"[^,]*\bString\b[^,]*[\[.][^,]*", match["parameters"])
            found[name] = found.get(name, False) or bool(takes_strings)
    return found


def file_and_main_class(source: bytes, stem: str) -> tuple[str, str]:
    """The file name that javac wants, and the full name of the class to start.

    It chooses as `main_class` does, but from the source, so it needs no JDK.

    >>> file_and_main_class(b"package p; public class A {} class B { void main() {} }", "x")
    ('A.java', 'p.B')
    """
    code = code_of(source)
    public = public_class(source)
    preferred = public or stem
    mains = _classes_with_main(code)

    def rank(name: str) -> tuple[bool, ...]:
        return mains[name], name == preferred, name == "Main", "$" not in name

    main = max(sorted(mains), key=rank, default=preferred)
    package = PACKAGE.search(code)
    prefix = "".join(package[1].split()) + "." if package else ""
    return (public or main.partition("$")[0] or stem) + ".java", prefix + main
