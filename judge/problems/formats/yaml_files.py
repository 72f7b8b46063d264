"""Reading YAML at a bounded cost: through aliases, a few lines can stand for gigabytes."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import yaml

from judge.core import data
from judge.core.config import MAX_DEPTH
from judge.core.errors import InputError
from judge.core.model import MIB
from judge.problems.formats.values import Table

MAX_EXPANDED_MIB = 4
VALUE_BYTES = 16  # What a value counts for, apart from its text.


class _BoundedLoader(yaml.SafeLoader):
    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.level = 0
        self.measures: dict[int, tuple[int, int]] = {}  # Each finished node's size and depth.

    def compose_node(self, parent: Any, index: Any) -> Any:
        is_alias = self.check_event(yaml.AliasEvent)
        self.level += 1
        if self.level > MAX_DEPTH:
            raise RecursionError
        node: Any = super().compose_node(parent, index)
        self.level -= 1
        if not is_alias:
            self.measures[id(node)] = self._measure(node)
        elif id(node) not in self.measures:  # It contains itself.
            raise RecursionError
        return node

    def _measure(self, node: Any) -> tuple[int, int]:
        if isinstance(node, yaml.ScalarNode):
            return VALUE_BYTES + len(node.value), 0
        is_map = isinstance(node, yaml.MappingNode)
        children = [each for pair in node.value for each in pair] if is_map else node.value
        measures = [self.measures[id(child)] for child in children]
        size = VALUE_BYTES + sum(size for size, _ in measures)
        depth = 1 + max((depth for _, depth in measures), default=0)
        if depth > MAX_DEPTH:
            raise RecursionError
        if size > MAX_EXPANDED_MIB * MIB:
            raise OverflowError
        return size, depth


def as_table(value: Any, where: object) -> Table:
    if not isinstance(value, dict | None):
        raise InputError(f"{where}: expected `key: value` lines")
    return {str(key): item for key, item in (value or {}).items() if item is not None}


def yaml_content(path: Path, edit: Callable[[str], str] = str) -> Any:
    """Return what a YAML file holds, or None if it is absent."""
    try:
        return yaml.load(edit(data.read_text(path)), _BoundedLoader) if path.is_file() else None
    except RecursionError:
        raise InputError(f"{path}: nested more than {MAX_DEPTH} deep, the limit") from None
    except OverflowError:
        limit = f"more than {MAX_EXPANDED_MIB} MiB, the limit"
        raise InputError(f"{path}: with its aliases written out, it is {limit}") from None
    except (yaml.YAMLError, ValueError) as error:
        raise InputError(f"{path}: not valid YAML: {' '.join(str(error).split())}") from None


def read_yaml(path: Path, edit: Callable[[str], str] = str) -> Table:
    """The file's settings; none if it is absent."""
    return as_table(yaml_content(path, edit), path)
