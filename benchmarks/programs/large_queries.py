import random

n = q = 200000
print(n, q)
print(*[random.randint(1, 10**9) for _ in range(n)])
lines = []
for _ in range(q):
    left = random.randint(1, n)
    lines.append(f"{left} {random.randint(left, n)}")
print("\n".join(lines))
