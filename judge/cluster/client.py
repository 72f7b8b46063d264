"""The judge's end of a cluster."""

import logging
import os
import time
import warnings
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from judge.cluster.parcel import Packer, Parcel, machine
from judge.errors import InputError, JudgeError
from judge.execution.pool import Notify, Pool
from judge.job import Job
from judge.model import Result, Verdict
from judge.runner import Dispatch

try:
    import distributed
except ImportError:
    raise InputError(
        "--cluster needs Dask: install bytejudge with its extra, `.[cluster]`"
    ) from None

CONNECT_SECONDS = 10
WORKER_SECONDS = 60  # How long a cluster may be without any worker.
BATCH = 50


class Session:
    """Files are published on the scheduler, not scattered, so they outlive any worker."""

    def __init__(self, client: Any, sandbox: str, notify: Notify) -> None:
        self.client, self.sandbox, self.notify = client, sandbox, notify
        self.shelf, self.told = "bytejudge-" + os.urandom(8).hex(), set[str]()
        self.packer = Packer(
            lambda key, content: client.publish_dataset(**{f"{self.shelf}-{key}": content})
        )

    def _wait(self, futures: list[Any]) -> None:
        seen = time.monotonic()
        while not all(future.done() for future in futures):
            with suppress(TimeoutError):
                distributed.wait(futures, timeout=2)  # type: ignore[no-untyped-call]
            if self.client.status != "running":
                raise JudgeError("the connection to the cluster's scheduler was lost")
            if self.client.nthreads():
                seen = time.monotonic()
            elif time.monotonic() - seen > WORKER_SECONDS:
                raise JudgeError(f"the cluster has had no worker for {WORKER_SECONDS} s")
            else:
                self._tell("the cluster has no worker; waiting for one")

    def _tell(self, note: str) -> None:
        if note not in self.told:
            self.told.add(note)
            self.notify(note)

    def _outcome(self, future: Any, job: Job) -> tuple[Result, list[str]]:
        try:
            return future.result()  # type: ignore[no-any-return]
        except Exception as error:
            fault = f"the cluster could not run it: {type(error).__name__}: {error}"
            return Result(job.case.name, Verdict.JE, message=fault), []

    def dispatch(self, jobs: Iterable[Job]) -> Iterator[Result]:
        from judge.cluster.worker import work

        jobs, here, batches = list(jobs), machine(), []
        for start in range(0, len(jobs), BATCH):
            some = jobs[start : start + BATCH]
            parcels = [
                Parcel(self.packer.pack(job), self.shelf, self.sandbox, here) for job in some
            ]
            keys = [f"{self.shelf}-{start + index}" for index in range(len(some))]
            batches.append((some, self.client.map(work, parcels, key=keys, priority=-start)))
        while batches:
            some, futures = batches.pop(0)
            self._wait(futures)
            try:
                outcomes = self.client.gather(futures)
            except Exception:
                outcomes = list(map(self._outcome, futures, some))
            for result, notes in outcomes:
                for note in notes:
                    self._tell(note)
                yield result

    def close(self) -> None:
        with suppress(OSError):
            for key in self.packer.stored if self.client.status == "running" else ():
                self.client.unpublish_dataset(f"{self.shelf}-{key}")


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
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    with ExitStack() as stack, warnings.catch_warnings(action="ignore"):
        session = Session(_client(address, pool, stack), pool.sandbox, pool.notify)
        stack.callback(session.close)
        yield session.dispatch
