"""Writes exact.txt: correctly rounded values, from mpmath at 200 bits."""

import random

import mpmath

mpmath.mp.prec = 200
random.seed(1)


def sample(low: float, high: float, signed: bool) -> float:
    return 10 ** random.uniform(low, high) * (random.choice([-1, 1]) if signed else 1)


# Name, then the range of decimal exponents and the signedness of each argument.
CASES = [(name, [(-7, 2.8, True)]) for name in "exp expm1 sinh cosh tanh".split()]
CASES += [(name, [(-3, top, True)]) for name in "sin cos tan atan asinh".split() for top in (2, 300)]
CASES += [(name, [(-top, top, False)]) for name in "log log2 log10 log1p cbrt".split() for top in (0.1, 300)]
CASES += [(name, [(-2, 0, True)]) for name in "asin acos atanh".split()]
CASES += [("acosh", [(0, 3, False)]), ("pow", [(-3, 3, False), (-2, 2, True)])]
CASES += [(name, [(-3, 3, True)] * 2) for name in ("atan2", "hypot")]
EXACT = {"log2": lambda x: mpmath.log(x, 2), "pow": mpmath.power}

with open("exact.txt", "w") as out:
    for name, ranges in CASES:
        for _ in range(20):
            args = [sample(*r) for r in ranges]
            exact = (EXACT.get(name) or getattr(mpmath, name))(*map(mpmath.mpf, args))
            print(name, *args, float(exact), file=out)
