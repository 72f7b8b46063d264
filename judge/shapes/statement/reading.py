"""From a statement's plain text and some example inputs to a shape."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from judge.shapes.infer.inference import describe, is_text
from judge.shapes.infer.layouts import find_layout
from judge.shapes.input_parser import Text
from judge.shapes.model import Field, Mismatch, Repeat, Shape, Statement, Words
from judge.shapes.rebuilding import Rebuilder
from judge.shapes.rules.rule import NamedRule, Rule
from judge.shapes.statement.apply_claims import with_claims
from judge.shapes.statement.apply_kinds import with_kinds
from judge.shapes.statement.apply_properties import with_properties, with_rules_of_examples
from judge.shapes.statement.findings import Findings, Stage
from judge.shapes.statement.gathering import Gathered
from judge.shapes.statement.layout import layout_for
from judge.shapes.statement.output import OutputFacts, output_facts
from judge.shapes.statement.sections import sentences_of
from judge.shapes.statement.unread import unread_sentences
from judge.shapes.statement.variables import Variable

EXAMPLES_FOR_LAYOUT = 6  # The smallest. The layout is then tried on all of them.


class Reading(NamedTuple):
    shape: Shape | None  # None if no layout fits the examples.
    unread: tuple[str, ...]
    broken: tuple[str, ...]  # What the statement seemed to say, and an example does not keep.
    output: OutputFacts
    facts_read: int


class _Naming(Rebuilder):
    """Names what the statement did not, with names that it does not use for anything else."""

    def __init__(self, gathered: Gathered) -> None:
        self.gathered = gathered

    def field(self, old: Field) -> Field:
        is_fixed_word = isinstance(old.kind, Words) and old.kind.choices
        if old.name or is_fixed_word:
            return old
        return replace(old, name=self.gathered.spare_name("list" if old.count else "number"))


class _NamingInOrder(Rebuilder):
    """Gives an inferred layout the statement's names, for as long as the two agree."""

    def __init__(self, variables: Sequence[Variable]) -> None:
        self.waiting = [variable for variable in variables if variable.is_sure]

    def field(self, old: Field) -> Field:
        is_fixed_word = isinstance(old.kind, Words) and old.kind.choices
        if not self.waiting or is_fixed_word or self.waiting[0].is_list != bool(old.count):
            self.waiting = []
            return old
        return replace(old, name=self.waiting.pop(0).name)


class _WithoutNamedRules(Rebuilder):
    """They were noticed under guessed bounds, and are looked for again under the true ones."""

    def rules_below(self, old: Statement) -> Iterable[Rule]:
        return [rule for rule in super().rules_below(old) if not isinstance(rule, NamedRule)]


def _layouts(gathered: Gathered, examples: Sequence[bytes]) -> Iterable[Repeat | None]:
    yield layout_for(gathered.declared, examples[:EXAMPLES_FOR_LAYOUT])
    found = find_layout(list(map(Text, examples)))
    if found:
        yield _NamingInOrder(gathered.declared.variables).rebuild(Shape(found[0])).top


def _described(gathered: Gathered, examples: Sequence[bytes]) -> Shape | None:
    if not examples or not all(map(is_text, examples)):
        return None
    for layout in filter(None, _layouts(gathered, examples)):
        try:
            shape = describe(_Naming(gathered).rebuild(Shape(layout)).top, examples)
        except Mismatch:
            continue
        return _WithoutNamedRules().rebuild(shape)
    return None


def read_statement(text: str, examples: Sequence[bytes]) -> Reading:
    """`text` is as `markup.plain_text` gives it."""
    examples = sorted(set(examples), key=lambda content: (len(content), content))
    sentences = sentences_of(text)
    gathered = Gathered(sentences)
    findings = Findings()

    def stage(shape: Shape) -> Stage:
        return Stage(shape, gathered.declared, examples)

    shape = _described(gathered, examples)
    if shape:
        shape = with_kinds(stage(shape), gathered.facts, sentences, findings)
        shape = with_claims(stage(shape), gathered.facts, findings)
        shape = with_properties(stage(shape), gathered.facts, findings)
    unread = unread_sentences(sentences, findings, gathered.long_names)
    texts = tuple(dict.fromkeys(sentence.text for sentence in unread))
    if shape:
        shape = with_rules_of_examples(stage(shape), is_all_read=not unread)
        shape = replace(shape, unread=texts)
    broken = (
        fact.sentence.text[slice(*fact.span)]
        for fact in findings.broken
        if fact not in findings.understood
    )
    return Reading(
        shape,
        texts,
        tuple(dict.fromkeys(broken)),
        output_facts(sentences),
        len(findings.understood),
    )
