"""Run a Python script in a fork of this interpreter as if the interpreter were new."""

import _signal  # type: ignore[import-not-found]
import atexit
import builtins
import gc
import os
import sys

from . import kernel
from .each_case import fork_each

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Importing these leaves no trace but the import, so it is done once and not in every case.
PURE = frozenset(
    """array bisect cmath collections contextlib copy dataclasses datetime decimal enum fractions
    functools heapq inspect io itertools json math operator pathlib pickle pprint queue random re
    signal statistics string threading traceback types typing""".split()
)
WARM_UPS = 10
CODECS = ("utf", "ascii", "latin")


def words(code: "Any") -> "set[str]":
    """The names and short strings in a piece of code."""
    inner = [words(value) for value in code.co_consts if hasattr(value, "co_names")]
    strings = [value for value in code.co_consts if isinstance(value, str) and len(value) < 200]
    return set(code.co_names).union(strings, *inner)


def fill_caches(used: "set[str]", shadowed: "set[str]") -> None:
    """Load the modules, codecs and patterns that a script seems to use."""
    if shadowed & set(getattr(sys, "stdlib_module_names", PURE)):
        return  # Even a module that it does not name could import the script's own.
    jobs = [(__import__, name) for name in used & PURE]  # type: list[tuple[Any, str]]
    jobs += [("".encode, name) for name in used if name.lower().startswith(CODECS)]
    if "re" in used:
        patterns = [text for text in used if set(text) & set("\\[(*+")]
        jobs += [(__import__("re").compile, text) for text in patterns[:32]]
    for load, name in jobs:
        try:
            load(name)
        except Exception:
            continue


def exit_handlers() -> int:
    return int(getattr(atexit, "_ncallbacks", int)())


def has_finalizers() -> bool:
    """Is there a new object with something left to do when it dies, such as an open file?"""
    objects = gc.get_objects()
    kinds = {kind for kind in set(map(type, objects)) if hasattr(kind, "__del__")}
    mortal = [each for each in objects if type(each) in kinds] if kinds else []
    return not all(type(each).__name__ == "generator" and not each.gi_frame for each in mortal)


class Script:
    def __init__(self, path: str) -> None:
        self.path = path
        self.folder = os.path.dirname(path)
        with open(path, "rb") as file:
            self.code = compile(file.read(), path, "exec", dont_inherit=True)
        fill_caches(words(self.code), {name.partition(".")[0] for name in os.listdir(self.folder)})
        self.handlers = exit_handlers()
        self.streams = sys.stdout, sys.stderr
        self.flush_c_streams = kernel.libc.fflush

    def freeze(self) -> None:
        """Hide the launcher's objects from the collector, which would copy all their pages."""
        for name in [name for name in sys.modules if name.partition(".")[0] == "launcher"]:
            del sys.modules[name]
        gc.collect()
        getattr(gc, "freeze", int)()

    def needs_shutdown(self) -> bool:
        """Could the interpreter's own shutdown, which takes milliseconds, have any effect?"""
        threading = sys.modules.get("threading")
        return bool(
            not hasattr(gc, "freeze")
            or (sys.stdout, sys.stderr) != self.streams
            or exit_handlers() != self.handlers
            or (threading and (threading.active_count() > 1 or "concurrent" in sys.modules))
            or has_finalizers()
        )

    def flush(self) -> None:
        sys.stdout.flush()
        sys.stderr.flush()
        self.flush_c_streams(None)

    def run(self, args: "list[str]", is_batch: bool) -> None:
        """Called in the child. If it returns or raises, the interpreter shuts down as usual."""
        _signal.set_wakeup_fd(-1)
        for number in _signal.SIGCHLD, _signal.SIGTERM, _signal.SIGHUP:
            _signal.signal(number, _signal.SIG_DFL)
        for number in _signal.SIGPIPE, _signal.SIGXFSZ:
            _signal.signal(number, _signal.SIG_IGN)
        _signal.signal(_signal.SIGINT, _signal.default_int_handler)
        main = sys.modules["__main__"] = type(sys)("__main__")
        vars(main).update(__file__=self.path, __cached__=None, __builtins__=builtins)
        if (3, 6) <= sys.version_info[:2] < (3, 14):
            main.__annotations__ = {}
        if is_batch:
            for _ in range(WARM_UPS):  # What these calls cache, no child has to work out.
                self.needs_shutdown()
                self.flush()
            args = fork_each()
        if "random" in sys.modules and not hasattr(os, "register_at_fork"):
            sys.modules["random"].seed()
        sys.argv[:] = [self.path, *args]
        sys.path[0] = self.folder
        if hasattr(sys, "orig_argv"):
            sys.orig_argv[1:] = sys.argv
        try:
            exec(self.code, vars(main))
        except SystemExit as request:
            if request.code is not None and repr(request.code) != "0":
                raise
        except BaseException as error:
            trace = error.__traceback__ and error.__traceback__.tb_next
            sys.excepthook(type(error), error.with_traceback(trace), trace)
            raise SystemExit(1) from None
        if not self.needs_shutdown():
            try:
                self.flush()
            except (OSError, ValueError):
                return
            os._exit(0)
