from collections import Counter, defaultdict


def degrees():
    counts, rows, worst = {}, defaultdict(list), 0
    for i in range(300_000):
        key = (i % 97, i % 31)
        counts[key] = counts.get(key, 0) + 1
        rows[i % 1000].append(i)
    for stride in range(5000):
        worst += max(Counter(lane * stride % 32 for lane in range(32)).values())
        worst += len({lane * stride // 8 for lane in range(32)})
    return len(counts), len(rows), worst


print(degrees())
