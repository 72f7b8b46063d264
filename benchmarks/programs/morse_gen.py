"""A contestant's generator script for Morse: a few lines of well-spaced marks."""

import random
import sys

random.seed(int(sys.argv[1]) if sys.argv[1:] else None)  # oj passes no seed.
for _ in range(random.randint(1, 10)):
    marks = (random.choice(["10", "1110", "1000", "111000"]) for _ in range(random.randint(1, 11)))
    print("0" + "".join(marks))
print("#")
