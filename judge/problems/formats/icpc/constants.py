"""The `constants` of a 2025-09 package, which are written {{name}} in its programs and settings."""

import hashlib
import os
import re
import shutil
from pathlib import Path

from judge.core import cache, data, folders
from judge.core.errors import InputError
from judge.core.model import MIB
from judge.languages.table import files_in
from judge.problems.formats.values import Table

NAME = r"[a-zA-Z_][a-zA-Z0-9_]*"
USE = re.compile(rf"\{{\{{({NAME}(?:\.{NAME})?)\}}\}}".encode())
USE_IN_LATEX = re.compile(rf"\\constant\{{({NAME}(?:\.{NAME})?)\}}".encode())
FOLDERS = """input_validators output_validator output_validators include submissions statement
    solution""".split()
MAX_MIB = 256


class Constants:
    def __init__(self, table: Table, where: object) -> None:
        self.values: dict[bytes, bytes] = {}
        for name, given in table.items():
            forms = given if isinstance(given, dict) else {"value": given}
            are_plain = all(type(each) in (int, float, str) for each in forms.values())
            if not re.fullmatch(NAME, name) or "value" not in forms or not are_plain:
                wanted = "a plain name, and a number or string or a map of them with a `value`"
                raise InputError(f"{where}: the constant `{name}` needs {wanted}")
            named = {name: forms["value"]} | {f"{name}.{key}": x for key, x in forms.items()}
            self.values |= {key.encode(): str(x).encode() for key, x in named.items()}

    def filled(self, content: bytes) -> bytes:
        return USE.sub(lambda use: self.values.get(use[1], use[0]), content)

    def filled_statement(self, content: bytes) -> bytes:
        r"""LaTeX has \constant{name} too."""
        return self.filled(USE_IN_LATEX.sub(lambda use: self.values.get(use[1], use[0]), content))

    def _filled_file(self, file: Path) -> bytes:
        content = file.read_bytes()
        if b"\0" in content:
            return content
        return self.filled_statement(content) if file.suffix == ".tex" else self.filled(content)

    def programs_of(self, root: Path) -> Path:
        """A folder with the package's programs and statements, filled in."""
        files = [file for name in FOLDERS for file in files_in(root / name)] if self.values else []
        if not files:
            return root
        if sum(file.stat().st_size for file in files) > MAX_MIB * MIB:
            raise InputError(f"{root}: its programs, which have constants, exceed {MAX_MIB} MiB")
        contents = {file: self._filled_file(file) for file in files}
        digest = hashlib.sha256()
        for file, content in contents.items():
            digest.update(os.fsencode(file) + hashlib.sha256(content).digest())

        def write(draft: Path) -> None:
            for file, content in contents.items():
                data.write(content, copy := draft / file.relative_to(root))
                shutil.copymode(file, copy)

        return cache.ensure(folders.cache("constants") / digest.hexdigest()[:32], write)
