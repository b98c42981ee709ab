def tiles(n):
    for i in range(n):
        yield i, i + 1


def total():
    result = sum(a * b for a, b in tiles(500_000))
    for i, (a, b) in enumerate(zip(range(500_000), range(5, 500_005))):
        result += min(a, b) + abs(i - b)
    return result


print(total())
