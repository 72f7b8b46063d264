"""Morse: decode the longest prefix of each line that is a valid message. O(n)."""

import re
import sys

CODES = """.- -... -.-. -.. . ..-. --. .... .. .--- -.- .-.. --
           -. --- .--. --.- .-. ... - ..- ...- .-- -..- -.-- --..""".split()
LETTERS = dict(zip(CODES, "ABCDEFGHIJKLMNOPQRSTUVWXYZ"))
MARKS = {"1": ".", "111": "-"}
GAPS = {"000": "", "00000": " "}  # What stands between two letters.
STEP = "(?<!0)(0+)(1+)(?=(0?))"  # A whole gap, a mark, and a look at the zero that closes it.


def decode(line: str) -> str:
    """Take one mark at a time, for as long as the message stays valid.

    >>> [decode(line) for line in ("010000", "011101", "010101010100", "111010")]
    ['E', 'T?', 'H?', '?']
    """
    text, code, whole = [""], "", False  # `text` ends with the letter that `code` spells.
    for gap, mark, closed in re.findall(STEP, line if line.startswith("0") else ""):
        inside = gap == "0" or not code
        code = (code if inside else "") + MARKS.get(mark, "?")
        whole = bool(closed) and code in LETTERS and (inside or gap in GAPS)
        if not whole:
            break
        if inside:
            text[-1:] = [LETTERS[code]]
        else:
            text += [GAPS[gap], LETTERS[code]]
    return "".join(text) + ("" if whole else "?")


def main() -> None:
    for line in sys.stdin.buffer.read().decode("utf-8-sig").splitlines():
        if line.strip() == "#":
            break
        sys.stdout.buffer.write(decode(line.strip()).encode() + b"\n")


if __name__ == "__main__":
    main()
