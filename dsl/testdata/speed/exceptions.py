def misses(table):
    count = 0
    for i in range(300_000):
        try:
            table[i & 1]
        except KeyError:
            count += 1
    return count


print(misses({0: 0}))
