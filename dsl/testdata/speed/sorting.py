import random

random.seed(1)
data = [random.random() for _ in range(200_000)]
pairs = [(random.randint(0, 1000), x) for x in data[:100_000]]
print(sorted(data)[10], sorted(pairs)[10], sorted(pairs, key=lambda p: p[1])[10])
