"""A contestant's reference for Morse: try every prefix."""

import sys

CODES = """.- -... -.-. -.. . ..-. --. .... .. .--- -.- .-.. --
           -. --- .--. --.- .-. ... - ..- ...- .-- -..- -.-- --..""".split()
LETTERS = {
    "0".join(code).replace(".", "1").replace("-", "111"): chr(65 + i)
    for i, code in enumerate(CODES)
}

for line in sys.stdin.read().partition("#")[0].split():
    for end in range(len(line), 0, -1):
        words = [word.split("000") for word in line[:end].strip("0").split("00000")]
        if line[0] == line[end - 1] == "0" and all(s in LETTERS for word in words for s in word):
            print(" ".join("".join(map(LETTERS.get, w)) for w in words) + "?" * (end < len(line)))
            break
    else:
        print("?")
