# Takes any five or more zeros for a word gap.
import re
import sys

CODES = """.- -... -.-. -.. . ..-. --. .... .. .--- -.- .-.. --
           -. --- .--. --.- .-. ... - ..- ...- .-- -..- -.-- --..""".split()
SIGNALS = ["0".join(code).replace(".", "1").replace("-", "111") for code in CODES]
LETTERS = dict(zip(SIGNALS, "ABCDEFGHIJKLMNOPQRSTUVWXYZ"))


def read(bits):
    words = [word.split("000") for word in re.split("00000+", bits.strip("0"))]
    if bits[0] == "0" and bits[-1] == "0" and all(x in LETTERS for w in words for x in w):
        return " ".join("".join(LETTERS[x] for x in w) for w in words)
    return ""


for line in sys.stdin.read().split():
    if line == "#":
        break
    end = len(line)
    while end and not read(line[:end]):
        end -= 1
    text = read(line[:end]) if end else ""
    print(text if end == len(line) else text + "?")
