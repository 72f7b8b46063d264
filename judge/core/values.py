"""Frozen dataclasses that are quick to define.

`dataclass(frozen=True)` compiles six methods for each class, which would be a third of the
judge's start-up. Here only `__init__` is compiled, and all classes share the others.
"""

import dataclasses
import operator
from typing import Any, TypeVar, dataclass_transform

T = TypeVar("T")


def _set_once(self: Any, name: str, value: object) -> None:
    if name in self.__dict__ or name not in self.__dataclass_fields__:
        raise dataclasses.FrozenInstanceError(f"cannot assign to field {name!r}")
    self.__dict__[name] = value


def _never_delete(self: Any, name: str) -> None:
    raise dataclasses.FrozenInstanceError(f"cannot delete field {name!r}")


def _equals(self: Any, other: Any) -> Any:
    if other.__class__ is not self.__class__:
        return NotImplemented
    return self._values_of(self) == self._values_of(other)


def _hash(self: Any) -> int:
    return hash(self._values_of(self))


def _text(self: Any) -> str:
    pairs = (f"{field.name}={getattr(self, field.name)!r}" for field in dataclasses.fields(self))
    return f"{self.__class__.__qualname__}({', '.join(pairs)})"


def _frozen(cls: type[T], *, kw_only: bool) -> type[T]:
    made = dataclasses.dataclass(eq=False, repr=False, kw_only=kw_only)(cls)
    names = [field.name for field in dataclasses.fields(made)]  # type: ignore[arg-type]
    shared = {
        "_values_of": staticmethod(operator.attrgetter(*names)),
        "__setattr__": _set_once,
        "__delattr__": _never_delete,
        "__eq__": _equals,
        "__hash__": _hash,
        "__repr__": _text,
    }
    for name, method in shared.items():
        setattr(made, name, method)
    return made


@dataclass_transform(frozen_default=True)
def frozen(cls: type[T]) -> type[T]:
    return _frozen(cls, kw_only=False)


@dataclass_transform(frozen_default=True, kw_only_default=True)
def frozen_by_keyword(cls: type[T]) -> type[T]:
    return _frozen(cls, kw_only=True)
