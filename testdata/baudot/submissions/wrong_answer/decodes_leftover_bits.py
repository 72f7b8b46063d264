# Reads a last group of fewer than five bits as a code.
import sys

down, up, *messages = sys.stdin.read().splitlines()
for bits in messages:
    shifted, text = False, ""
    for i in range(0, len(bits), 5):
        code = int(bits[i : i + 5], 2)
        if code in (27, 31):
            shifted = code == 31
        else:
            text += (up if shifted else down)[code]
    print(text)
