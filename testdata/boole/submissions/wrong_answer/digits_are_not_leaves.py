# Takes 0 and 1 in the cipher for labels of branches.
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
    leaves = read((c for c in cipher if c not in "01"), "", {})
    path = text = ""
    for bit in bits:
        path += bit
        if path in leaves:
            text += leaves[path]
            path = ""
    print(name, bits, text, sep="\n")
