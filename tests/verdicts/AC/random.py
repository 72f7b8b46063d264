# Is called after the module that it imports.
import random

print(random.choice([input()]))
