"""Threads that each own their launchers, and an ordered map over them."""

import os
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from queue import LifoQueue
from typing import Literal, Self, TypeVar

from judge.core.errors import NEEDS_WSL, InputError, JudgeError
from judge.core.notes import note
from judge.execution.client import PROTECTIONS, Launcher, Warm, cores

T = TypeVar("T")
U = TypeVar("U")
Role = Literal["cold", "partner", "build"] | Warm
MAX_LAUNCHERS = 6  # For one worker; the least recently used is closed.
CANCEL_SECONDS = 0.02


class Worker:
    """The launchers that one task may use."""

    def __init__(self, pool: "Pool", number: int) -> None:
        self.pool = pool
        self.number = number
        self.launchers: dict[Role, Launcher] = {}

    def start_launcher(self, role: Role) -> Launcher:
        """The launcher for `role`, which may still be starting."""
        launcher = self.launchers.get(role)
        if launcher and launcher.broken:
            launcher.close()
        if not launcher or launcher.broken:
            warm = role if isinstance(role, Warm) else None
            launcher = Launcher(
                self.number, warm, confine=self.pool.sandbox != "off", building=role == "build"
            )
        with self.pool.state:
            self.launchers.pop(role, None)
            self.launchers[role] = launcher
            if self.pool.closed:
                raise JudgeError("interrupted")
            if len(self.launchers) > MAX_LAUNCHERS:
                self.launchers.pop(next(iter(self.launchers))).close()
        return launcher

    def launcher(self, role: Role = "cold") -> Launcher:
        """A launcher for `role`, with an empty scratch folder."""
        launcher = self.start_launcher(role)
        launcher.clear()
        self.pool.check_protections(launcher.protections())
        return launcher


class Pool:
    def __init__(self, jobs: int | None = None, sandbox: str = "auto") -> None:
        if sys.platform == "win32":
            raise InputError(NEEDS_WSL)
        self.size = jobs or len(cores())
        self.sandbox = sandbox
        self.state = threading.Condition()
        self.closed = self.is_cancelling = self._warned = False
        self.never_warm: set[str] = set()  # Interpreters under which the launcher cannot run.
        self.after_closing: dict[str, Callable[[], None]] = {}  # Work that must not slow a run.
        self._running = self._waiting_to_be_alone = 0
        self._workers = [Worker(self, os.getpid() + i) for i in range(self.size)]
        self._idle: LifoQueue[Worker] = LifoQueue()
        for worker in self._workers:
            self._idle.put(worker)
        self._threads = ThreadPoolExecutor(self.size)

    def start_first_launcher(self) -> None:
        """Let it start while the problem loads. A second would slow that down on two cores."""
        self._workers[-1].start_launcher("cold")

    def check_protections(self, protections: dict[str, bool]) -> None:
        """Refuse, or say once, when protections are missing."""
        missing = ", ".join(name for name in PROTECTIONS if not protections.get(name))
        if missing and self.sandbox == "require":
            raise InputError(f"--sandbox require: this system cannot protect: {missing}")
        with self.state:
            warn = missing and self.sandbox == "auto" and not self._warned
            self._warned = True
        if warn:
            note(f"the sandbox cannot protect these here: {missing}; see `judge doctor`")

    def _count(self, change: int, when: Callable[[], bool] = lambda: True) -> None:
        with self.state:
            self.state.wait_for(when)
            self._running += change
            self.state.notify_all()

    def call(self, task: Callable[[Worker, T], U], item: T) -> U:
        """Do one task in this thread, as soon as a worker is free."""
        worker = self._idle.get()
        self._count(+1, lambda: not self._waiting_to_be_alone)
        try:
            return task(worker, item)
        finally:
            self._count(-1)
            self._idle.put(worker)

    @contextmanager
    def alone(self) -> Iterator[None]:
        """Inside a task: wait for the other tasks to end, and let none start."""
        with self.state:
            self._waiting_to_be_alone += 1
            self._count(-1)
            self._count(+1, lambda: not self._running)
        try:
            yield
        finally:
            with self.state:
                self._waiting_to_be_alone -= 1

    @contextmanager
    def cancelling(self, after_seconds: float) -> Iterator[None]:
        """From that time on, every run is cancelled, until the block has ended and no task runs."""
        ended = threading.Event()

        def cancel() -> None:
            wait = min(after_seconds, threading.TIMEOUT_MAX)
            while not ended.wait(wait):
                with self.state:
                    self.is_cancelling = True
                    wait = CANCEL_SECONDS
                    for worker in self._workers:
                        for launcher in worker.launchers.values():
                            launcher.cancel()

        thread = threading.Thread(target=cancel)
        thread.start()
        try:
            yield
            with self.state:
                self.state.wait_for(lambda: not self._running)
        finally:
            ended.set()
            thread.join()
            self.is_cancelling = False

    def abandon_tasks(self) -> None:
        """End the tasks that a closed `map` has left running."""
        with self.state:
            if self.state.wait_for(lambda: not self._running, CANCEL_SECONDS):
                return
        with self.cancelling(0):
            pass

    def map(
        self, task: Callable[[Worker, T], U], items: Iterable[T], ahead: int = 16
    ) -> Generator[U, None, None]:
        """Results in the order of `items`, working at most `ahead` items a worker in advance."""
        pending: deque[Future[U]] = deque()
        try:
            for item in items:
                pending.append(self._threads.submit(self.call, task, item))
                while pending and (len(pending) >= ahead * self.size or pending[0].done()):
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
        finally:
            for future in pending:
                future.cancel()

    def _launchers(self) -> list[Launcher]:
        with self.state:
            self.closed = True
            return [launcher for w in self._workers for launcher in w.launchers.values()]

    def close(self) -> None:
        """End every program and remove every scratch folder."""
        for launcher in self._launchers():
            launcher.hang_up()
        self._threads.shutdown(cancel_futures=True)
        for launcher in self._launchers():
            launcher.close()
        while self.after_closing:
            self.after_closing.popitem()[1]()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
