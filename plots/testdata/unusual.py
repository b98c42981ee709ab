"""Runs at the edges of what a report must draw."""

import random

import numpy as np
from numba import cuda


@cuda.jit
def forever(flag):
    while cuda.atomic.add(flag, 0, 0) == 0:
        pass


def deadlocked():
    try:
        forever[2, 64](np.zeros(1, np.int32))
    except Deadlock as error:
        return error.run


def noisy():
    """Thousands of different instructions and accesses, which pack badly."""
    random.seed(1)
    steps = []
    for _ in range(400):
        k = random.randrange(1, 997)
        steps += [load("shared", lambda t, k=k: t * t * k % 997), compute(random.randrange(1, 4), op=random.choice(["f32", "int"]))]
    return GPU("h100", sms=1, scheduler="lrr").run(Block(threads=256, program=steps), 12)


uneven = Block(threads=200, shared=1024, program=[repeat(lambda t: 1 + t // 8, load("shared", lambda t: 2 * (t % 32), bytes=8), wait(9))])
unusual = {
    "empty": lambda: h100.run(Block(threads=32, program=[]), 1),
    "asleep": lambda: h100.run(Block(threads=64, program=[repeat(40, wait(2_000_000_000))]), 1),
    "g80": lambda: GPU("g80", sms=2).run(uneven, 9),
    "pooled": lambda: GPU("gtx460", sms=1, warp_pool="shared", release="warp", admit="warp").run(uneven, 20),
    "many_banks": lambda: GPU("k40", sms=1, banks=64).run(uneven, 3),
    "many_blocks": lambda: GPU("h100", sms=1).run(Block(threads=32, program=[compute(2)]), 30_000),
    "deadlocked": deadlocked,
    "noisy": noisy,
    "eight": lambda: compare(*[noisy()] * 8),
    "idle_window": lambda: h100.run(uneven, 1).timelines(cycles=(0, 1)),
}
