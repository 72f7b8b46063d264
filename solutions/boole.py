"""Boole ciphers: walk a binary tree bit by bit, and print each leaf that is reached. O(n)."""

import sys
from typing import Any, List

BOM = b"\xef\xbb\xbf"


def parse(cipher: str) -> Any:
    """The tree, as nested pairs. Each ']' joins the last two subtrees.

    >>> parse("[o[ H]]")
    ('o', (' ', 'H'))
    """
    stack = []  # type: List[Any]
    for char in cipher:
        if char == "]":
            stack[-2:] = [tuple(stack[-2:])]
        elif char != "[":
            stack.append(char)
    return stack[0]


def decrypt(bits: str, root: Any) -> str:
    """
    >>> decrypt("11010110", parse("[o[ H]]"))
    'Ho Ho'
    """
    node, text = root, []
    for bit in bits:
        node = node[int(bit)]
        if isinstance(node, str):
            text.append(node)
            node = root
    return "".join(text)


def main() -> None:
    data = sys.stdin.buffer.read()
    lines = (data[len(BOM) :] if data.startswith(BOM) else data).splitlines() + [b""]
    for name, cipher, bits in zip(lines[0::3], lines[1::3], lines[2::3]):
        if cipher.strip():  # Otherwise these are blank lines after the last case.
            text = decrypt(bits.decode().strip(), parse(cipher.decode()))
            sys.stdout.buffer.write(b"\n".join([name, bits, text.encode(), b""]))


if __name__ == "__main__":
    main()
