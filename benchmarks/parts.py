"""A switch for each part of the search and the shrinker, and counters of what each part does."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from functools import partial
from typing import Any
from unittest.mock import patch

from judge.shapes.edits import mutation
from judge.shapes.generate import families
from judge.stress.model import Trial
from judge.stress.search import stages
from judge.stress.search.search import Search
from judge.stress.shrink import session
from judge.stress.shrink.drop_parts import PartDropper
from judge.stress.shrink.lower_values import ValueLowerer
from judge.stress.shrink.shrinker import Shrinker
from judge.stress.shrink.still_failing import FailureTest
from judge.stress.sources import shape
from judge.stress.sources.enumerated import EnumeratedSource
from judge.stress.sources.random_packs import RandomPackSource

Switch = Callable[[], AbstractContextManager[Any]]
PASSES = {
    "keep a piece": (PartDropper, "keep_a_piece"),
    "drop chunks": (PartDropper, "drop_chunks"),
    "drop mirrored chunks": (PartDropper, "drop_mirrored_chunks"),
    "lower columns": (ValueLowerer, "lower_columns"),
    "flatten runs": (ValueLowerer, "_flatten"),
    "lower cells": (ValueLowerer, "_lower"),
    "lower coupled values": (ValueLowerer, "lower_coupled"),
    "draw smaller inputs": (session, "by_drawing"),
}
STAGE_OF_SOURCE: dict[type, str] = {
    EnumeratedSource: "enumeration",
    RandomPackSource: "random packs",
}


def _left_out(owner: object, name: str) -> Switch:
    return partial(patch.object, owner, name, lambda *_: None)


def _switches() -> Iterator[tuple[str, Switch]]:
    yield "stage: enumeration", _left_out(stages, "is_worth_enumerating")
    yield (
        "stage: random packs",
        partial(patch.object, stages, "random_pack_sources", return_value=[]),
    )
    yield "stage: mutation", partial(patch.object, shape, "VARIED_SHARE", 0)
    yield "stage: families", _left_out(stages, "is_worth_trials")
    yield "stage: the largest inputs", _left_out(stages.Stages, "_largest")
    yield "stage: sanitizers", _left_out(stages.Stages, "_sanitized")
    yield "stage: small and middling inputs", _left_out(stages.Stages, "_later")
    for family in families.FAMILIES:
        others = tuple(each for each in families.FAMILIES if each is not family)
        yield f"family: {family.name}", partial(patch.object, families, "FAMILIES", others)
    for change in mutation.WEIGHTS:
        yield f"mutation: {change.__name__}", partial(patch.dict, mutation.WEIGHTS, {change: 0})
    yield "mutation: cut", partial(patch.object, mutation, "CUT_SHARE", 0)
    yield "mutation: edit_string", partial(patch.object, mutation, "STRING_SHARE", 0)
    for name, (owner, method) in PASSES.items():
        yield f"pass: {name}", _left_out(owner, method)


SWITCHES = dict(_switches())


class Counters:
    """What one run of `stress` did. `credited` has the parts that made its failure or shrank it."""

    def __init__(self) -> None:
        self.credited: set[str] = set()
        self.calls: Counter[str] = Counter()  # Of the shrinker's predicate, by the pass.
        self._passes: list[str] = []
        self._mutations: list[str] = []
        self._mutations_of: dict[bytes, list[str]] = {}
        self._makers: set[str] = set()

    @contextmanager
    def counting(self) -> Iterator[None]:
        weights = {self._noted(each, each.__name__): n for each, n in mutation.WEIGHTS.items()}
        wrappers: list[tuple[object, str, Callable[..., Any]]] = [
            (mutation.Mutator, "_with_a_cut", partial(self._mutate, "cut")),
            (mutation.Mutator, "_with_string_edited", partial(self._mutate, "edit_string")),
            (shape.ShapeSource, "_varied", self._vary),
            (Search, "_first_suspect", self._suspect),
            (Search, "settle", self._settle),
            (FailureTest, "__call__", self._test),
            (Shrinker, "_improve", self._improve),
        ]
        wrappers += [(*place, partial(self._run_pass, name)) for name, place in PASSES.items()]
        with ExitStack() as stack:
            stack.enter_context(patch.object(mutation, "WEIGHTS", weights))
            for owner, name, wrapper in wrappers:
                wrapped = _wrapped(getattr(owner, name), wrapper)
                stack.enter_context(patch.object(owner, name, wrapped))
            yield

    def _noted(self, change: Callable[..., Any], name: str) -> Callable[..., Any]:
        return _wrapped(change, partial(self._mutate, name))

    def _mutate(self, name: str, original: Callable[..., Any], *args: Any) -> Any:
        self._mutations.append(f"mutation: {name}")
        return original(*args)

    def _vary(self, original: Callable[..., Any], *args: Any) -> Any:
        self._mutations = ["stage: mutation"]
        if candidate := original(*args):
            self._mutations_of.setdefault(candidate.input, self._mutations)
        return candidate

    def _suspect(self, original: Callable[..., Any], search: Search, lane: Any) -> Trial | None:
        trial: Trial | None = original(search, lane)
        if not trial:
            return None
        stage = STAGE_OF_SOURCE.get(type(lane.source), search.stage)
        self._makers = {f"stage: {stage}"}
        if isinstance(lane.source, shape.ShapeSource):
            self._makers.update(self._mutations_of.get(trial.candidate.input, ()))
        if family := trial.candidate.family:
            self._makers.add(f"family: {family.name}")
        return trial

    def _settle(self, original: Callable[..., Any], search: Search, *args: Any) -> Any:
        before = search.doubtful
        found = original(search, *args)
        if found or search.doubtful is not before:
            self.credited = set(self._makers)
        return found

    def _run_pass(self, name: str, original: Callable[..., Any], *args: Any) -> Any:
        self._passes.append(f"pass: {name}")
        try:
            return original(*args)
        finally:
            self._passes.pop()

    def _test(self, original: Callable[..., Any], *args: Any) -> Iterator[Any]:
        results = original(*args)
        try:
            for result in results:
                self.calls.update(self._passes[:1])
                yield result
        finally:
            results.close()

    def _improve(self, original: Callable[..., Any], *args: Any) -> None:
        self.credited.update(self._passes[:1])
        original(*args)


def _wrapped(original: Callable[..., Any], wrapper: Callable[..., Any]) -> Callable[..., Any]:
    """Return a plain function, which can stand in for a method."""
    return lambda *args: wrapper(original, *args)
