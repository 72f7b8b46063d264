"""From a statement's plain text and some example inputs to a shape."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from judge.shapes.formula.formulas import Origin
from judge.shapes.guesses import rests_on_statement, with_examples_as_guesses
from judge.shapes.infer.inference import describe, is_text
from judge.shapes.infer.layouts import find_layout
from judge.shapes.inputs.checking import objection
from judge.shapes.inputs.parser import Text
from judge.shapes.model import Element, Field, Mismatch, Shape, Words
from judge.shapes.outputs.model import OutputShape
from judge.shapes.rebuilding import Rebuilder
from judge.shapes.rules.rule import NamedRule, Rule
from judge.statements.bind.ambiguous import with_guesses_for
from judge.statements.bind.claims import with_claims
from judge.statements.bind.findings import Findings, Stage
from judge.statements.bind.kinds import with_kinds
from judge.statements.bind.properties import with_properties, with_rules_of_examples
from judge.statements.declarations.declaring import declarations_in
from judge.statements.facts.clauses import facts_in
from judge.statements.facts.model import Fact
from judge.statements.layout.hints import hints_from
from judge.statements.markup.lost_scripts import possible_powers
from judge.statements.names import FieldNames
from judge.statements.output.facts import OutputFacts, output_facts
from judge.statements.output.reading import Sample, output_shape
from judge.statements.parse.parsing import Parsed, SentenceParser
from judge.statements.parse.sections import sentences_of
from judge.statements.parse.syntax import Compares, parts_of
from judge.statements.variables import Declarations


class Reading(NamedTuple):
    shape: Shape | None  # None if no layout fits the examples.
    unread: tuple[str, ...]
    broken: tuple[str, ...]  # What the statement seemed to say, and an example does not keep.
    output: OutputFacts
    is_statement: bool  # The text states a fact, or names a part of the input.
    output_shape: OutputShape | None = None
    misfit: str = ""  # How the examples' layout contradicts it, as if it were another problem's.

    @property
    def is_whole(self) -> bool:
        """Is the statement's word enough for every input of its shape?"""
        return self.shape is not None and rests_on_statement(self.shape)

    def objection(self, content: bytes) -> str | None:
        """Say why the statement forbids an input, if it does. The examples have no say in that."""
        if not self.shape:
            return None
        return objection(with_examples_as_guesses(self.shape), content)


class _Naming(Rebuilder):
    """Names what the statement did not, with names that it does not use for anything else."""

    def __init__(self, declared: Declarations) -> None:
        self.declared = declared

    def field(self, old: Field) -> Field:
        is_fixed_word = isinstance(old.kind, Words) and old.kind.choices
        if old.name or is_fixed_word:
            return old
        return replace(old, name=self.declared.spare_name("list" if old.count else "number"))


class _WithoutNamedRules(Rebuilder):
    """They were noticed under guessed bounds, and are looked for again under the true ones."""

    def rules_below(self, old: Element) -> Iterable[Rule]:
        return [rule for rule in super().rules_below(old) if not isinstance(rule, NamedRule)]


def _described(declared: Declarations, examples: Sequence[bytes]) -> Shape | None:
    if not examples or not all(map(is_text, examples)):
        return None
    layouts = (find_layout(list(map(Text, examples)), hints) for hints in hints_from(declared))
    found = next(filter(None, layouts), None)
    if not found:
        return None
    top = _Naming(declared).rebuild(Shape(found[0])).top
    amounts = {each.name for each in declared.variables if each.is_amount}
    try:
        return _WithoutNamedRules().rebuild(describe(top, examples, amounts))
    except Mismatch:
        return None


def _misfit(shape: Shape, declared: Declarations) -> str:
    """A layout can be forced on any examples. It is not theirs if a number has become a list."""
    lists = {field.name for field in shape.top.all_fields if field.count}
    for variable in declared.variables:
        is_one_number = variable.is_number and not (variable.is_list or variable.subscripts)
        if (
            variable.is_sure
            and variable.is_named
            and is_one_number
            and not variable.rows
            and variable.name in lists
        ):
            return f"it has one number {variable.name} where the examples have a list"
    return ""


def _unread(parsed: Sequence[Parsed], facts: Sequence[Fact], findings: Findings) -> list[str]:
    """List the sentences that may restrict the input in a way that the shape does not."""
    missed = {f.sentence for f in facts if not f.is_loose and f not in findings.applied}
    unread = (each.sentence for each in parsed if not each.is_whole or each.sentence in missed)
    return list(dict.fromkeys(sentence.text for sentence in unread))


def read_statement(text: str, examples: Sequence[bytes], samples: Sequence[Sample] = ()) -> Reading:
    """`text` is as `markup.plain_text` gives it. The `samples` check the reading of the output."""
    examples = sorted(set(examples), key=lambda content: (len(content), content))
    sentences = sentences_of(text)
    declared, parsed = declarations_in(sentences)
    parsers = [SentenceParser(each.sentence, each.tokens) for each in parsed if each.tokens]
    output = output_facts(parsers)
    has_formula = any(
        isinstance(part, Compares) for each in parsed for part in parts_of(each.meaning)
    )
    is_statement = bool(has_formula or output.says_something or declared.variables)
    findings = Findings()
    shape = _described(declared, examples)
    if not shape:
        unread = tuple(_unread(parsed, (), findings))
        of_output = output_shape(parsers, output, declared, None, samples)
        return Reading(None, unread, (), output, is_statement, of_output)
    if misfit := _misfit(shape, declared):
        return Reading(None, (), (), OutputFacts(), is_statement=True, misfit=misfit)

    def stage(shape: Shape) -> Stage:
        return Stage(shape, declared, examples)

    facts = facts_in(parsed, FieldNames(shape, declared))
    shape = with_kinds(stage(shape), facts, parsed, findings)
    shape = with_claims(stage(shape), facts, findings)
    shape = with_properties(stage(shape), facts, findings)
    shape = with_guesses_for(shape, possible_powers(text))
    unread = tuple(_unread(parsed, facts, findings))
    shape = with_rules_of_examples(stage(shape), is_all_read=not unread)
    shape = replace(shape, origin=Origin.STATEMENT, unread=unread)
    broken = (fact for fact in findings.broken if fact not in findings.applied)
    wordings = dict.fromkeys(fact.context.wording or fact.sentence.text for fact in broken)
    is_statement = is_statement or bool(findings.applied)
    of_output = output_shape(parsers, output, declared, shape, samples)
    return Reading(shape, unread, tuple(wordings), output, is_statement, of_output)
