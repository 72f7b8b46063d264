"""The ruling of a checker or an interactor that has ended, with a message for the user."""

from pathlib import Path

from judge.core import data
from judge.core.model import Style, Usage, Verdict
from judge.core.verdict import Ruling
from judge.judging.checkers import checker_files, protocol
from judge.languages.invoke import Invocation, failure_message, without_build_paths

CMS_MESSAGES = {
    "translate:success": "",
    "translate:wrong": "the output is not right",
    "translate:partial": "the output is partly right",
}
# These are a verdict in some convention, so the program may just have been called in a wrong one.
VERDICT_STATUSES = (0, protocol.KATTIS_ACCEPT, protocol.KATTIS_REJECT)


def _no_verdict(role: str, how: Invocation, style: Style, usage: Usage) -> Ruling:
    message = failure_message(role, how, usage)
    if how.program.style == "auto" and usage.status in VERDICT_STATUSES:
        message += f"\nit was called the {style} way; --checker-style sets that"
    return Ruling(Verdict.JE, message)


def _cms_message(verdict: Verdict, message: str) -> str:
    """CMS shows only the first line, and has codes for the usual ones."""
    first_line = message.partition("\n")[0].strip()
    translated = CMS_MESSAGES.get(first_line, first_line)
    if verdict != Verdict.AC and not translated:
        return CMS_MESSAGES["translate:wrong"]
    return translated


def read_ruling(
    role: str, how: Invocation, style: Style, usage: Usage, scratch: Path, printed: bytes = b""
) -> Ruling:
    """`role` is "checker" or "interactor", and `printed` the first line of its standard output."""
    usage = without_build_paths(usage, how.program)
    if usage.stopped:
        return Ruling(Verdict.JE, failure_message(role, how, usage))
    feedback = checker_files.read_result_files(scratch) if style == "kattis" else {}
    try:
        reply = protocol.read_reply(style, usage.status, usage.stderr, printed, feedback)
    except protocol.BrokenConvention as error:
        return Ruling(Verdict.JE, f"the {role} {how.program.name} {error}")
    if reply is None:
        return _no_verdict(role, how, style, usage)

    verdict = Verdict(reply.verdict)
    words = checker_files.read_message(scratch) or data.both_ends(usage.stderr)
    message = words.decode(errors="replace").strip()
    if style == "cms":
        message = _cms_message(verdict, message)
    elif verdict != Verdict.AC:
        how.program.require_intact()
        message = message or f"the {role} rejected it"
    next_pass = checker_files.read_all_feedback(scratch) if reply.wants_next_pass else ()
    return Ruling(verdict, message, reply.share, reply.points, next_pass)
