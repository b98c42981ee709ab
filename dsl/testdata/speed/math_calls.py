import math


def integrate(n):
    total = 0.0
    for i in range(n):
        x = i / n
        total += math.sqrt(1 - x**2) + math.sin(x) * math.exp(-x)
    return round(total / n, 9)


print(integrate(500_000))
