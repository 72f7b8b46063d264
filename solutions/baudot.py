"""Baudot (UVa 740): read five-bit codes against two tables, switched by shift codes. O(n)."""

import sys

SHIFT_DOWN, SHIFT_UP = 0b11011, 0b11111


def decode(bits: str, down: str, up: str) -> str:
    """The text of one message. Bits that do not fill a code are dropped.

    >>> decode("00000" "11111" "00001" "00", "ab", "12")
    'a2'
    """
    table, text = down, []
    for start in range(0, len(bits) - 4, 5):
        code = int(bits[start : start + 5], 2)
        if code == SHIFT_DOWN:
            table = down
        elif code == SHIFT_UP:
            table = up
        else:
            text.append(table[code])
    return "".join(text)


def main() -> None:
    lines = [line.decode("utf-8-sig") for line in sys.stdin.buffer.read().splitlines()]
    tables = [line.ljust(32) for line in lines[:2]]  # Editors strip the tables' last spaces.
    for bits in lines[2:]:
        sys.stdout.buffer.write(decode(bits.strip(), *tables).encode() + b"\n")


if __name__ == "__main__":
    main()
