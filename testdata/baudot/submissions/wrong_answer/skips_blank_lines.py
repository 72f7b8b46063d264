# Prints nothing for a blank message.
import sys

down, up, *messages = sys.stdin.read().splitlines()
for bits in filter(None, messages):
    shifted, text = False, ""
    for i in range(0, len(bits) - 4, 5):
        code = int(bits[i : i + 5], 2)
        if code in (27, 31):
            shifted = code == 31
        else:
            text += (up if shifted else down)[code]
    print(text)
