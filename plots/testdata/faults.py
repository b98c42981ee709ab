"""A launch with one fault for each kind of advice, and words that the advice should hold."""

import numpy as np
from numba import cuda, float32

sm = GPU("h100", sms=1)
chase = [load("global", lambda t, b: 256 * b + t), compute(1)]


@cuda.jit
def widen(x):
    i = cuda.grid(1)
    v = x[i]
    for _ in range(40):
        v = float32(v * 0.5 + 1.0)
    x[i] = v


@cuda.jit
def scatter(x):
    mine = cuda.local.array(32, float32)
    i = cuda.grid(1)
    for j in range(32):
        mine[(i + j) % 32] = j
    x[i] = mine[int(x[i])]


@cuda.jit(max_registers=16)
def crowded(x):
    t = cuda.grid(1)
    a = b = c = d = e = f = g = h = i = j = k = m = n = o = p = q = r = s = x[t]
    for _ in range(int(x[0]) + 30):
        a, b, c, d, e, f, g, h, i = b * j, c * k, d * m, e * n, f * o, g * p, h * q, i * r, a * s
        j, k, m, n, o, p, q, r, s = k + a, m + b, n + c, o + d, p + e, q + f, r + g, s + h, j + i
    x[t] = a


@cuda.jit
def branchy(x):
    i = cuda.grid(1)
    v = x[i]
    for _ in range(50):
        if i % 2 == 0:
            v = v * v + float32(1)
        else:
            v = v * float32(3) - float32(2)
    x[i] = v


def on(gpu, kernel):
    return gpu.run(kernel, 8, 256, np.zeros(2048, np.float32))


faults = {
    "bank_conflict": lambda: (sm.run(Block(threads=256, program=[repeat(20, load("shared", lambda t: 64 * (t % 32)))]), 1), "takes 65"),
    "uncoalesced": lambda: (sm.run(Block(threads=256, program=[load("global", lambda t: 16 * t), compute(1)]), 1), "64 bytes apart"),
    "constant_divergence": lambda: (sm.run(Block(threads=256, program=[repeat(20, load("constant", lambda t: t % 8))]), 1), "8 passes"),
    "occupancy": lambda: (sm.run(Block(threads=256, registers=128, program=chase), 16), "With at most 80 registers"),
    "partial_warp": lambda: (sm.run(Block(threads=8, program=[compute(200, dependent=False)]), 32), "24 lanes"),
    "slow_warp": lambda: (GPU("gtx480", sms=1).run(Block(threads=256, program=[compute(lambda t: 400 if t < 32 else 5)]), 12), "warp slots"),
    "last_wave": lambda: (sm.run(Block(threads=256, program=chase), 9), "has only 1"),
    "small_grid": lambda: (GPU("h100").run(Block(threads=1024, program=[compute(400, dependent=False)]), 2), "130 of the 132"),
    "float64": lambda: (on(GPU("t4", sms=1), widen), "v * 0.5"),
    "local_memory": lambda: (on(sm, scatter), "local memory"),
    "spills": lambda: (on(sm, crowded), "do not fit"),
    "divergence": lambda: (on(sm, branchy), "16 of 32 lanes active"),
}
