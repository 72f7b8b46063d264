# Prints the right answer, and then fails.
import sys

print(input())
sys.exit(3)
