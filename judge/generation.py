"""A problem's generator module: loading it, making cases with it, and asking its validator."""

import contextlib
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from pathlib import Path
from types import ModuleType
from typing import Any

from judge.choices import Choices, Overrun
from judge.errors import InputError, JudgeError
from judge.model import Case, Problem

# Case i has size SIZES[i % 10], so even a few cases hold tiny, typical and maximal ones.
SIZES = (1, 10, 100, 3, 30, 2, 5, 100, 20, 60)
CPU_SECONDS = 10


class _Stuck(BaseException):
    def __str__(self) -> str:
        return f"stopped after {CPU_SECONDS} s of CPU"


def _give_up(*_: object) -> None:
    raise _Stuck


@contextlib.contextmanager
def _watchdog() -> Iterator[None]:
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    previous = signal.signal(signal.SIGVTALRM, _give_up)
    signal.setitimer(signal.ITIMER_VIRTUAL, CPU_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, previous)


def _bytes(text: str | bytes) -> bytes:
    return text if isinstance(text, bytes) else text.encode(errors="surrogateescape")


class Generator:
    """It is the user's own code, and runs in the judge's process, like a conftest.py."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.module = sys.modules[f"generator:{path}"] = ModuleType(f"generator:{path}")
        self.module.__file__ = str(path)
        sys.path.append(str(path.parent))
        try:
            self._enter_generator(self._load)
        finally:
            sys.path.remove(str(path.parent))
        self.can_generate = hasattr(self.module, "generate")
        self.can_validate = hasattr(self.module, "validate")

    def _load(self) -> None:
        exec(compile(self.path.read_bytes(), self.path, "exec"), vars(self.module))

    def _enter_generator(self, function: Callable[..., Any], *args: object) -> Any:
        """Call the module's code. Its prints must not spoil JSON, nor its faults blame others."""
        try:
            with _watchdog(), contextlib.redirect_stdout(sys.stderr):
                return function(*args)
        except (KeyboardInterrupt, Overrun):
            raise
        except BaseException as error:
            import traceback

            frames = traceback.extract_tb(error.__traceback__)
            lines = [f", line {f.lineno}" for f in frames if f.filename == str(self.path)]
            cause = f"{type(error).__name__.lstrip('_')}: {error}"
            where = f"the generator {self.path.name}{''.join(lines[-1:])}"
            raise JudgeError(f"{where} failed: {cause}") from error

    def draw(self, rng: Choices, size: int) -> tuple[bytes, bytes]:
        match self._enter_generator(self.module.generate, rng, size):
            case (str() | bytes() as given, str() | bytes() as answer):
                return _bytes(given), _bytes(answer)
        raise JudgeError(f"the generator {self.path.name} must return (input, answer), as text")

    def case(self, seed: int, index: int) -> Case:
        name = case_name(seed, index)
        try:
            return Case(name, *self.draw(rng_for(seed, index), SIZES[index % len(SIZES)]))
        except JudgeError as error:
            return Case(name, b"", None, fault=str(error))

    def objection(self, given: bytes) -> str | None:
        """Why `given` is not a legal input, if it is not."""

        def ask() -> str | None:
            try:
                self.module.validate(given.decode(errors="surrogateescape"))
            except (ValueError, AssertionError) as error:
                return str(error) or "an assertion of the validator fails"
            return None

        return self._enter_generator(ask) if self.can_validate else None


def rng_for(seed: int, index: int, record: bool = False) -> Choices:
    return Choices(f"{seed}/{index}", record=record)


def case_name(seed: int, index: int) -> str:
    return f"random/{seed}-{index}"


def generator_of(problem: Problem) -> Generator:
    if problem.generator and (generator := Generator(problem.generator)).can_generate:
        return generator
    need = f"a workspace problem gets one from `generate` in generators/{problem.id}.py"
    raise InputError(f"{problem.id} has no generator; {need}")
