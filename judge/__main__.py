import os
import sys

from judge.cli import main

# `python -m` puts the current folder first, where a user's copy.py would hide the library's.
if sys.path[0] == os.getcwd():
    del sys.path[0]

main()
