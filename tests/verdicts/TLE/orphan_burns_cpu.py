# A detached grandchild spins for up to 15 s, while the parent only sleeps.
import os
import time

if os.fork() == 0:
    os.setsid()
    if os.fork() == 0:
        deadline = time.monotonic() + 15
        while time.monotonic() < deadline:
            pass
    os._exit(0)
time.sleep(15)
print(input())
