# Ends by itself with the right answer, after 1.2 s of CPU.
import time

while time.process_time() < 1.2:
    pass
print(input())
