# Three children hold 100 MB each at the same time.
import os
import time

for _ in range(3):
    if os.fork() == 0:
        block = b"x" * 100000000
        time.sleep(2)
        os._exit(0)
for _ in range(3):
    os.wait()
print(input())
