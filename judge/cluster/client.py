"""The judge's end of a cluster."""

import asyncio
import concurrent.futures
import itertools
import logging
import os
import time
import warnings
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from judge.cluster.remote_job import Packer, RemoteJob, machine
from judge.core.errors import InputError, JudgeError
from judge.core.model import Result, Verdict
from judge.core.notes import note
from judge.execution.pool import Pool
from judge.judging.job import Job
from judge.judging.runner import Dispatch, Task

try:
    import distributed
except ImportError:
    raise InputError(
        "--cluster needs Dask: install bytejudge with its extra, `.[cluster]`"
    ) from None

CONNECT_SECONDS = 10
WORKER_SECONDS = 60  # How long a cluster may be without any worker.
BATCH = 50
BATCHES_AHEAD = 8
LOST = "the connection to the cluster's scheduler was lost; check that it is up, and run again"
# What Dask raises in a call that a broken connection cuts short.
CUT_SHORT = (OSError, asyncio.CancelledError, concurrent.futures.CancelledError)


class Session:
    """Files are published on the scheduler, not scattered, so they outlive any worker."""

    def __init__(self, client: Any, sandbox: str) -> None:
        self.client = client
        self.sandbox = sandbox
        self.prefix = "bytejudge-" + os.urandom(8).hex()
        self.told = set[str]()
        self.packer = Packer(self._publish)

    @contextmanager
    def _connected(self) -> Iterator[None]:
        """Goes around calls to Dask, which has many ways to say that the scheduler is gone."""
        if self.client.status != "running":
            raise JudgeError(LOST)
        try:
            yield
        except (Exception, asyncio.CancelledError) as error:
            if isinstance(error, CUT_SHORT) or self.client.status != "running":
                raise JudgeError(LOST) from None
            raise

    def _publish(self, key: str, content: bytes) -> None:
        with self._connected():
            self.client.publish_dataset(**{f"{self.prefix}-{key}": content})

    def _wait(self, futures: list[Any]) -> None:
        seen = time.monotonic()
        while not all(future.done() for future in futures):
            with suppress(TimeoutError):
                distributed.wait(futures, timeout=2)  # type: ignore[no-untyped-call]
            if self.client.status != "running":
                raise JudgeError(LOST)
            if self.client.nthreads():
                seen = time.monotonic()
            elif time.monotonic() - seen > WORKER_SECONDS:
                raise JudgeError(f"the cluster has had no worker for {WORKER_SECONDS} s")
            else:
                self._tell("the cluster has no worker; waiting for one")

    def _tell(self, text: str) -> None:
        if text not in self.told:
            self.told.add(text)
            note(text)

    def _outcome(self, future: Any, job: Job) -> tuple[Result, list[str]]:
        try:
            return future.result()  # type: ignore[no-any-return]
        except Exception as error:
            if future.status != "error":  # The connection failed, and not the task.
                raise
            fault = f"the cluster could not run it: {type(error).__name__}: {error}"
            return Result(job.case.name, Verdict.JE, message=fault), []

    def _submit(self, jobs: list[Job], number: int) -> list[Any]:
        from judge.cluster.worker import work

        here = machine()
        remote = [RemoteJob(self.packer.pack(job), self.prefix, self.sandbox, here) for job in jobs]
        keys = [f"{self.prefix}-{number}-{index}" for index in range(len(jobs))]
        with self._connected():
            return list(self.client.map(work, remote, key=keys, priority=-number))

    def _gather(self, tasks: list[Task], futures: list[Any]) -> list[tuple[Result, list[str]]]:
        """The outcome of the first task, and of those straight after it that are also done."""
        with self._connected():
            self._wait(futures[:1])
            done = list(itertools.takewhile(lambda future: future.done(), futures))
            try:
                return list(self.client.gather(done))
            except Exception:
                return list(map(self._outcome, done, (task.job for task in tasks)))

    def _collect(self, tasks: list[Task], futures: list[Any]) -> Iterator[Result | None]:
        while tasks:
            if not tasks[0].is_wanted():
                del tasks[0], futures[0]  # Dask drops a job whose future is gone.
                yield None
                continue
            for result, notes in self._gather(tasks, futures):
                del tasks[0], futures[0]
                for text in notes:
                    self._tell(text)
                yield result

    def dispatch(self, tasks: Iterable[Task]) -> Generator[Result | None, None, None]:
        tasks = iter(tasks)
        sent = deque[tuple[list[Task], list[Any]]]()
        for number, batch in enumerate(iter(lambda: list(itertools.islice(tasks, BATCH)), [])):
            sent.append((batch, self._submit([task.job for task in batch], number)))
            if len(sent) > BATCHES_AHEAD:
                yield from self._collect(*sent.popleft())
        while sent:
            yield from self._collect(*sent.popleft())

    def close(self) -> None:
        with self._connected():
            for key in self.packer.stored:
                self.client.unpublish_dataset(f"{self.prefix}-{key}")


def _client(address: str, pool: Pool, stack: ExitStack) -> Any:
    dask: Any = distributed
    if address == "local":
        quiet: dict[str, object] = {
            "dashboard_address": None,
            "silence_logs": logging.CRITICAL,
            "host": "127.0.0.1",
        }
        quiet["scheduler_kwargs"] = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
        cluster = dask.LocalCluster(n_workers=pool.size, threads_per_worker=1, **quiet)
        return stack.enter_context(dask.Client(stack.enter_context(cluster)))
    try:
        return stack.enter_context(dask.Client(address, timeout=CONNECT_SECONDS))
    except (OSError, ValueError) as error:
        raise InputError(f"--cluster {address}: no Dask scheduler answers there: {error}") from None


@contextmanager
def connect(address: str, pool: Pool) -> Iterator[Dispatch]:
    for name in "distributed", "distributed.client":  # Dask gives each a level of its own.
        logging.getLogger(name).setLevel(logging.CRITICAL)
    with ExitStack() as stack, warnings.catch_warnings(action="ignore"):
        session = Session(_client(address, pool, stack), pool.sandbox)
        try:
            yield session.dispatch
        except BaseException:
            with suppress(JudgeError):  # The first trouble is the one to report.
                session.close()
            raise
        session.close()
