# Leaves its output in a buffer that only the interpreter's shutdown flushes.
import os

out = os.fdopen(1, "w")
out.write(input() + "\n")
