# Leaves deep folders without permissions, and a pipe, in its working folder.
import os

os.mkfifo("pipe")
for _ in range(50):
    os.mkdir("d")
    os.chdir("d")
os.mkdir("locked", 0)
print(input())
