"""A package's solutions, and what their tags say of them."""

import re
from collections.abc import Mapping, Sequence
from xml.etree.ElementTree import Element

from judge.core.problem import BuildRules, Expectation, JurySubmission, Programs
from judge.languages.table import language_of
from judge.problems.formats.jury import ANY
from judge.problems.formats.polygon.descriptor import Descriptor
from judge.problems.formats.polygon.programs import obstacle, source_of, validators

# For each tag, the ICPC folder that is most like it, and the verdicts of which it needs one.
TAGS = {
    "main": ("accepted", "AC"),
    "accepted": ("accepted", "AC"),
    "wrong-answer": ("wrong_answer", "WA"),
    "presentation-error": ("wrong_answer", "PE"),
    "time-limit-exceeded": ("time_limit_exceeded", "TLE"),
    "memory-limit-exceeded": ("run_time_error", "MLE"),
    "time-limit-exceeded-or-accepted": ("time_limit_exceeded_or_accepted", "TLE AC"),
    "time-limit-exceeded-or-memory-limit-exceeded": ("rejected", "TLE MLE"),
    "rejected": ("rejected", "WA TLE RTE"),
}
Groups = Mapping[str, Sequence[str]]  # The names of each one's cases.


def _expectation(tag: str, cases: str = ".*") -> Expectation:
    required = frozenset(TAGS[tag][1].split())
    return Expectation(required | {"AC"}, required, cases)


def _expectations(tag: str, by_group: Mapping[str, str], groups: Groups) -> tuple[Expectation, ...]:
    """Inside a group that has a tag of its own, that one says what is permitted."""
    whole = _expectation(tag)
    anything = frozenset(ANY)
    own = [
        _expectation(each, "|".join(map(re.escape, groups[group])))
        for group, each in by_group.items()
        if group in groups
    ]
    if not own:
        return (whole,)
    others = f"(?!(?:{'|'.join(each.cases for each in own)})$).*"
    return (
        Expectation(anything, whole.required),
        Expectation(whole.permitted, anything, others),
        *own,
    )


def _tags(solution: Element, testset: str) -> tuple[str, dict[str, str]]:
    """Return a solution's tag for the whole testset, and its tags for single groups."""
    listed = solution.iterfind("extra-tags/extra-tag")
    extra = [each for each in listed if each.get("testset", testset) == testset]
    by_group = {each.get("group", ""): each.get("tag", "") for each in extra}
    return by_group.pop("", solution.get("tag", "")), by_group


def programs(xml: Descriptor, testset: str, groups: Groups, rules: BuildRules) -> Programs:
    main = None
    jury = []
    skipped = []
    for solution in xml.all("solutions/solution"):
        if not (source := source_of(xml, solution)):
            continue
        tag, by_group = _tags(solution, testset)
        why = obstacle(source, solution, prints_data=True)
        if unknown := {tag, *by_group.values()} - set(TAGS):
            why = f"its tag `{min(unknown)}` is not checked"
        elif not why and rules.languages and (language := language_of(source)):
            why = None if language.id in rules.languages else "its grader cannot be built"
        is_main = solution.get("tag") == "main"
        if why:
            skipped.append(f"skipped {'the main solution ' * is_main}{source.name}: {why}")
            continue
        main = source if is_main else main
        jury.append(JurySubmission(source, TAGS[tag][0], _expectations(tag, by_group, groups)))
    input_validators, skipped_validators = validators(xml)
    return Programs(
        reference=main,
        solutions=(main,) if main else (),
        submissions=tuple(jury),
        validators=input_validators,
        skipped=(*skipped, *skipped_validators),
    )
