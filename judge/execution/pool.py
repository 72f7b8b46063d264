"""Threads that each own their launchers, and an ordered map over them."""

import os
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from queue import LifoQueue
from typing import Literal, Self, TypeVar

from judge.errors import InputError, JudgeError
from judge.execution.client import PROTECTIONS, Launcher, Warm, cores

T = TypeVar("T")
U = TypeVar("U")
Role = Literal["cold", "partner", "build"] | Warm
Notify = Callable[[str], None]
MOST_LAUNCHERS = 6  # For one worker; the least recently used is closed.


class Worker:
    """The launchers that one task may use."""

    def __init__(self, pool: "Pool", number: int) -> None:
        self.pool, self.number = pool, number
        self.launchers: dict[Role, Launcher] = {}

    def boot(self, role: Role) -> Launcher:
        """The launcher for `role`, which may still be starting."""
        launcher = self.launchers.get(role)
        if launcher and launcher.broken:
            launcher.close()
        if not launcher or launcher.broken:
            warm = role if isinstance(role, Warm) else None
            launcher = Launcher(self.number, self.pool.sandbox != "off", warm, role == "build")
        with self.pool.state:
            self.launchers.pop(role, None)
            self.launchers[role] = launcher
            if self.pool.closed:
                raise JudgeError("interrupted")
            if len(self.launchers) > MOST_LAUNCHERS:
                self.launchers.pop(next(iter(self.launchers))).close()
        return launcher

    def launcher(self, role: Role = "cold") -> Launcher:
        """A launcher for `role`, with an empty scratch folder."""
        launcher = self.boot(role)
        launcher.clear()
        self.pool.vet(launcher.holds())
        return launcher


class Pool:
    def __init__(
        self, jobs: int | None = None, sandbox: str = "auto", notify: Notify = lambda _: None
    ) -> None:
        self.size, self.sandbox, self.notify = jobs or len(cores()), sandbox, notify
        self.state = threading.Condition()
        self.closed = self._warned = False
        self.never_warm: set[str] = set()  # Interpreters under which the launcher cannot run.
        self._running = self._lonely = 0
        self._workers = [Worker(self, os.getpid() + i) for i in range(self.size)]
        self._idle: LifoQueue[Worker] = LifoQueue()
        for worker in self._workers:
            self._idle.put(worker)
        self._threads = ThreadPoolExecutor(self.size)

    def head_start(self) -> None:
        """Let the first launchers start while the problem loads."""
        for worker in self._workers[-2:]:
            worker.boot("cold")

    def vet(self, holds: dict[str, bool]) -> None:
        """Refuse, or say once, when protections are missing."""
        missing = ", ".join(name for name in PROTECTIONS if not holds.get(name))
        if missing and self.sandbox == "require":
            raise InputError(f"--sandbox require: this system cannot protect: {missing}")
        with self.state:
            warn, self._warned = missing and self.sandbox == "auto" and not self._warned, True
        if warn:
            self.notify(f"the sandbox cannot protect these here: {missing}; see `judge doctor`")

    def _count(self, change: int, when: Callable[[], bool] = lambda: True) -> None:
        with self.state:
            self.state.wait_for(when)
            self._running += change
            self.state.notify_all()

    def call(self, task: Callable[[Worker, T], U], item: T) -> U:
        """Do one task in this thread, as soon as a worker is free."""
        worker = self._idle.get()
        self._count(+1, lambda: not self._lonely)
        try:
            return task(worker, item)
        finally:
            self._count(-1)
            self._idle.put(worker)

    @contextmanager
    def alone(self) -> Iterator[None]:
        """Inside a task: wait for the other tasks to end, and let none start."""
        with self.state:
            self._lonely += 1
            self._count(-1)
            self._count(+1, lambda: not self._running)
        try:
            yield
        finally:
            with self.state:
                self._lonely -= 1

    def map(
        self, task: Callable[[Worker, T], U], items: Iterable[T], ahead: int = 32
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

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
