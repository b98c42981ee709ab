def matmul(a, b, n):
    c = [[0.0] * n for _ in range(n)]
    for i in range(n):
        for j in range(n):
            acc = 0.0
            for k in range(n):
                acc += a[i][k] * b[k][j]
            c[i][j] = acc
    return c


n = 140
a = [[(i + j) / n for j in range(n)] for i in range(n)]
print(matmul(a, a, n)[5][7])
