"""The launcher: a small process that forks each program and reports what it used.

A child's peak memory starts at its parent's, and a fork costs more the larger the parent is, so
this package imports as little as it can. For warm runs it runs under the submission's own
interpreter, so it keeps to the language and library of Python 3.5.
"""
