"""A problem as the Competitive Companion extension describes it, and how its site judges it."""

import re
from dataclasses import dataclass
from urllib.parse import urlsplit

from judge.core import config
from judge.core.errors import InputError

MOST_TESTS = 1000
DECIMAL = re.compile(r"(?<!\S)-?\d*\.\d+(?!\S)")
TOLERANCE = "1e-6"
UVA = ("onlinejudge.org", "icpcarchive.ecs.baylor.edu", "udebug.com")
# Most sites take YES and NO in any letter case. These are stricter, or looser.
LETTER_CASE = {"atcoder.jp": False, "kattis.com": True}


@dataclass(frozen=True)
class Sample:
    input: str
    output: str


@dataclass(frozen=True)
class Stream:
    type: str = ""
    fileName: str = ""


@dataclass(frozen=True)
class Batch:
    id: str = ""
    size: int = 1


@dataclass(frozen=True)
class Message:
    """What the extension posts, under its own names."""

    name: str
    tests: tuple[Sample, ...]
    group: str = ""
    url: str = ""
    timeLimit: float | int = 0
    memoryLimit: float | int = 0
    interactive: bool = False
    input: Stream = Stream()
    output: Stream = Stream()
    batch: Batch = Batch()


def _line(text: str) -> str:
    return "".join(char for char in text[:500] if char.isprintable()).strip()


def read(posted: object, where: object) -> Message:
    table = posted if isinstance(posted, dict) else {}
    message = config.read(Message, table, where, strict=False)
    if len(message.tests) > MOST_TESTS:
        raise InputError(f"the problem has more than {MOST_TESTS} samples, the limit")
    return message


def _is_at(message: Message, site: str) -> bool:
    try:
        return f".{urlsplit(message.url).hostname}".endswith(f".{site}")
    except ValueError:
        return False


def _comparison(message: Message) -> tuple[dict[str, object], str]:
    if any(_is_at(message, site) for site in UVA):
        said = "compared line by line, since UVa minds the layout, and spaces at a line's end too"
        return {"compare": "lines"}, said
    has_decimals = any(DECIMAL.search(test.output) for test in message.tests)
    case = next((rule for site, rule in LETTER_CASE.items() if _is_at(message, site)), "yes-no")
    keys: dict[str, object] = {"compare": f"float:{TOLERANCE}" if has_decimals else "tokens"}
    words = ["compared by tokens"] + ([f"numbers within {TOLERANCE}"] if has_decimals else [])
    if case:
        keys["ignore_case"] = case
        words.append("YES and NO in any case" if case == "yes-no" else "in any letter case")
    return keys, ", ".join(words) + "; problem.toml can change that"


def settings(message: Message) -> tuple[dict[str, object], list[str]]:
    """The keys of its problem.toml, and notes on them."""
    texts = {"title": message.name, "source": message.group, "url": message.url}
    keys: dict[str, object] = {key: _line(text) for key, text in texts.items()}
    limits = {
        "time_limit": min(message.timeLimit, 10**12) / 1000,
        "memory_limit": message.memoryLimit,
    }
    notes = []
    if message.memoryLimit == 32 and any(_is_at(message, site) for site in UVA):
        del limits["memory_limit"]  # The extension says so of every problem there.
        notes.append("UVa states no memory limit, so the extension's 32 MB is not used")
    keys |= {key: value for key, value in limits.items() if config.is_positive(value)}
    if message.interactive:
        keys["interactive"] = True
        notes.append(
            "it is interactive, so its samples are only transcripts: play the other side with "
            "`judge run`, or start an interactor with `judge new --interactor`"
        )
    else:
        comparison, said = _comparison(message)
        keys, notes = keys | comparison, [*notes, said]
    if message.input.type == "regex":  # As in the Hacker Cup, where one uploads the output.
        return keys, [*notes, "the site takes files; here a program uses standard input and output"]
    for side, stream in ("input", message.input), ("output", message.output):
        if stream.type == "file":
            if not re.fullmatch(r"\w[\w. -]{0,99}", name := stream.fileName):
                raise InputError(f"the {side} file's name is not a plain name: {_line(name)}")
            keys[f"{side}_file"] = name
    return keys, notes
