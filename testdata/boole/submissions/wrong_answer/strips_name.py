# Trims the name before copying it.
import sys


def read(chars, path, leaves):
    char = next(chars, "]")
    if char == "[":
        read(chars, path + "0", leaves)
        read(chars, path + "1", leaves)
        next(chars, "]")
    else:
        leaves[path] = char
    return leaves


lines = sys.stdin.read().rstrip("\n").split("\n")
for i in range(0, len(lines), 3):
    name, cipher, bits = lines[i : i + 3]
    leaves = read(iter(cipher), "", {})
    path = text = ""
    for bit in bits:
        path += bit
        if path in leaves:
            text += leaves[path]
            path = ""
    print(name.strip(), bits, text, sep="\n")
