"""Kotlin's rule about names: a file's functions belong to a class that is called after it."""

import re

from judge.languages import java

PACKAGE = re.compile(r"\bpackage\s+([\w.`]+)")
CHOSEN_NAME = re.compile(r'@file\s*:\s*(?:\[[^\]]*?)?[\w.]*JvmName\s*\([\w\s=]*"([^"]+)"')


def main_class(source: bytes, stem: str) -> str:
    """The full name of the class that a top-level `main` is compiled into.

    >>> main_class(b"package p", "my-try")
    'p.My_tryKt'
    """
    uncommented = java.NOT_CODE.sub(
        lambda found: " " if found[0].startswith("/") else found[0], source.decode(errors="replace")
    )
    name = re.sub(r"\W", "_", stem)
    name = f"_{name}" if name[0].isdigit() else name[0].upper() + name[1:]
    package = PACKAGE.search(java.code_of(source))
    chosen = CHOSEN_NAME.search(uncommented)
    prefix = package[1].replace("`", "") + "." if package else ""
    return prefix + (chosen[1] if chosen else f"{name}Kt")
