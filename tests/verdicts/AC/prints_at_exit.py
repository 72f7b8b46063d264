# Answers from an exit handler, after sys.exit().
import atexit
import sys

atexit.register(print, input())
sys.exit()
