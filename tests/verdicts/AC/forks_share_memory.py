# Holds 80 MB that four children share: counted once, it is within the limit.
import os
import time

block = b"x" * 80000000
for _ in range(4):
    if os.fork() == 0:
        time.sleep(0.3)
        os._exit(0)
for _ in range(4):
    os.wait()
print(input())
