import random

n = 200000
print(n)
print(*[random.randint(1, 10**9) for _ in range(n)])
