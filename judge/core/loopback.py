"""Telling a browser extension's request to one of our loopback servers from a web page's."""

import re
from email.message import Message

EXTENSION = re.compile(r"(chrome|moz|safari-web|ms-browser)-extension://[\w.-]+/?")
LOOPBACK = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:\d+)?", re.IGNORECASE)


def why_foreign(headers: Message) -> str:
    """A page can forge neither header. The second stops one whose own name points to 127.0.0.1."""
    origin = headers["Origin"]
    if origin is not None and not EXTENSION.fullmatch(origin):
        return "it came from a web page"
    if not LOOPBACK.fullmatch(headers["Host"] or ""):
        return "it was addressed to another host"
    return ""
