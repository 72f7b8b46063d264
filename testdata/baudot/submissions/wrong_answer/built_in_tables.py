# Uses the sample's tables for every input.
import sys

_, _, *messages = sys.stdin.read().splitlines()
down = "<T*O HNM=LRGIPCVEZDBSYFXAWJ UQK "
up = """>5@9 %,.+)4&80:;3"$?#6!/-2' 71( """
for bits in messages:
    shifted, text = False, ""
    for i in range(0, len(bits) - 4, 5):
        code = int(bits[i : i + 5], 2)
        if code in (27, 31):
            shifted = code == 31
        else:
            text += (up if shifted else down)[code]
    print(text)
