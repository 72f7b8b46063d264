"""Runs a script under pdb, with a file as its standard input. It keeps to Python 3.5.

The arguments are the script, and the input file or nothing. pdb keeps the keyboard.
"""

import os
import pdb
import sys
import traceback


def main() -> None:
    script, given = sys.argv[1:]
    keyboard = os.fdopen(os.dup(0))
    if given:
        os.dup2(os.open(given, os.O_RDONLY), 0)
    debugger = pdb.Pdb(stdin=keyboard if given else sys.stdin, stdout=sys.stdout)
    sys.argv = [script]
    sys.path[0] = os.path.dirname(script)
    with open(script, "rb") as file:
        code = compile(file.read(), script, "exec")
    try:
        debugger.run(code, {"__name__": "__main__", "__file__": script})
    except Exception as error:
        traceback.print_exc()
        debugger.reset()
        debugger.interaction(None, error.__traceback__)


if __name__ == "__main__":
    main()
