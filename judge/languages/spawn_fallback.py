"""The `sitecustomize` of a program that uses multiprocessing under Python 3.14 or later.

Its default start method, `forkserver`, needs a Unix socket, which the sandbox must refuse on older
kernels. Where descriptors cannot be passed, Python picks `spawn`, which asks the same of a program.
"""

import socket

try:
    socket.socket(socket.AF_UNIX).close()
except PermissionError:
    del socket.SCM_RIGHTS
