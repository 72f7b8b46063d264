"""How far a search went, in the input's own terms: "n up to 20, values up to 20"."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any

from judge.core.model import MIB
from judge.shapes.inputs.parser import parse
from judge.shapes.model import Field, Letters, Mismatch, Range, Shape
from judge.shapes.tables import Table, gathered
from judge.stress.model import Candidate
from judge.stress.search.reach_sample import SAMPLE_CASES, ReachSample

MAX_PARSED_BYTES = 4 * MIB  # A longer input would take more than a second.
MAX_PHRASES = 6


def describe_reach(sample: ReachSample, shape: Shape | None) -> str:
    in_bytes = f"inputs of up to {len(sample.longest):,} bytes"
    if not shape or len(sample.longest) > MAX_PARSED_BYTES:
        return in_bytes
    tables = list(_tables(shape, [sample.longest]))
    if not tables:
        return in_bytes
    others = {*sample.first, sample.with_greatest_number} - {sample.longest}
    tables += _tables(shape, others)
    return ", ".join(_phrases(shape, tables)[:MAX_PHRASES]) or in_bytes


@lru_cache(maxsize=2 * SAMPLE_CASES)
def _table(shape: Shape, given: bytes) -> Table | None:
    """Most inputs that were run were compared too, and are read only once."""
    try:
        return parse(shape, given)
    except Mismatch:
        return None


def _tables(shape: Shape, inputs: Iterable[bytes]) -> Iterator[Table]:
    return filter(None, (_table(shape, given) for given in inputs))


def _span(numbers: Sequence[Any]) -> str:
    low = min(numbers)
    high = max(numbers)
    return f"from {low:,} to {high:,}" if low < 0 else f"up to {high:,}"


def _phrases(shape: Shape, tables: Sequence[Table]) -> list[str]:
    """Sizes first. Other numbers are named only if their ranges differ."""
    sizes = []
    spans: dict[Field, str] = {}
    for field in shape.top.all_fields:
        values = [value for table in tables for value in gathered(field, table)]
        if field.count:
            if values and not field.count.exact:
                sizes.append(f"{field.name} of up to {max(map(len, values)):,} items")
            values = [item for items in values for item in items]
        if not values:
            continue
        if field in shape.counts:
            sizes.append(f"{field.name} {_span(values)}")
        elif isinstance(field.kind, Range):
            spans[field] = _span(values)
        elif isinstance(field.kind, Letters) and not field.kind.length.exact:
            sizes.append(f"{field.name} of up to {max(map(len, values)):,} characters")
    if len(set(spans.values())) == 1:
        return [*sizes, f"values {spans.popitem()[1]}"]
    return [*sizes, *(f"{field.name} {span}" for field, span in spans.items())]


def sizes_in(candidate: Candidate) -> dict[str, int]:
    """The most that each count or free length of a drawn input is, by its name."""
    shape = candidate.shape
    table = next(_tables(shape, [candidate.input]), None) if shape else None
    if not shape or not table:
        return {}
    sizes = {}
    for field in shape.line_of:
        if field in shape.counts:
            sizes[field.name] = max(gathered(field, table), default=0)
        elif field.lengths and not field.lengths[0].exact:
            sizes[f"len({field.name})"] = max(map(len, gathered(field, table)), default=0)
    return sizes


def describe_input(candidate: Candidate) -> str:
    """Such as `a path, with n = 200,000`."""
    name = candidate.family.name if candidate.family else "a drawn input"
    sizes = [f"{label} = {size:,}" for label, size in sizes_in(candidate).items()]
    return f"{name}, with {', '.join(sizes)}" if sizes else name
