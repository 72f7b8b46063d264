import random

n = 200000
labels = list(range(1, n + 1))
random.shuffle(labels)
edges = [(labels[random.randrange(i)], labels[i]) for i in range(1, n)]
random.shuffle(edges)
print(n)
print("\n".join(f"{u} {v}" for u, v in edges))
