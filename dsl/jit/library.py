"""Device functions that the kernel compiler inlines for operators and builtins.

They are compiled as kernels are, and so follow Numba's typing. A condition
that is known when they are compiled picks one arm. The annotations are for the
reader: the compiler does not evaluate them.
"""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import Any, TypeAlias

from numba import cuda, float32, float64, int64, uint64

Array: TypeAlias = Any


def slice_bounds(start: int | None, stop: int | None, step: int, n: int) -> tuple[int, int]:
    """Return the first index and the length of a slice of n items."""
    if step == 0:
        raise ValueError("slice step cannot be zero")
    if start is None and stop is None and step == 1:
        return 0, n
    if step > 0:
        first = 0 if start is None else clamp_bound(start, n, 0)
        end = n if stop is None else clamp_bound(stop, n, 0)
    else:
        first = n - 1 if start is None else clamp_bound(start, n, -1)
        end = -1 if stop is None else clamp_bound(stop, n, -1)
    return first, range_length(range(first, end, step))


def clamp_bound(bound: int, n: int, lowest: int) -> int:
    return max(bound + n, lowest) if bound < 0 else min(bound, n + lowest)


def range_length(r: range) -> int:
    start, stop, step = int64(r.start), int64(r.stop), int64(r.step)
    if step > 0:
        return max(stop - start + (step - 1), 0) // step
    return max(start - stop - (step + 1), 0) // -step


def in_range(x: int, r: range) -> bool:
    if r.step > 0:
        return r.start <= x < r.stop and (x - r.start) % r.step == 0
    return r.stop < x <= r.start and (x - r.start) % r.step == 0


def in_sequence(x: float, items: Iterable[float]) -> bool:
    for item in items:
        if item == x:
            return True
    return False


def truncated_remainder(x: float, y: float) -> float:
    """Compute as NVIDIA's compiler does: quicker than fmod, but wrong for a huge quotient."""
    return cuda.fma(-math.trunc(x / y), y, x)


def float_mod(x: float, y: float) -> float:
    mod = truncated_remainder(x, y)
    if mod != 0:
        return mod + y if (y < 0) != (mod < 0) else mod
    return math.copysign(float32(0), y)


def float_floordiv(x: float, y: float) -> float:
    if y == 0:
        return x / y
    one = float32(1)
    mod = truncated_remainder(x, y)
    div = (x - mod) / y
    if mod != 0 and (y < 0) != (mod < 0):
        div -= one
    if div < 0 or div > 0:
        floor = math.floor(div)
        return floor + one if div - floor > float32(0.5) else floor
    return div * div * x / y


def integer_power(base: int, exponent: int, one: int) -> int:
    if exponent < 0:
        if base == 0:
            return one << 63
        if base != 1 and base != -1:
            return one - one
    return repeated_product(base, abs(exponent), one)


def float_power(base: float, exponent: int, one: float) -> float:
    if abs(exponent) > 0x10000:
        return math.pow(base, float(exponent))
    product = repeated_product(base, abs(exponent), one)
    return 1.0 / product if exponent < 0 else product


def repeated_product(base: float, count: int, product: float) -> float:
    left = uint64(count)
    while left:
        if left & 1:
            product *= base
        left >>= 1
        base *= base
    return product


def round_digits(x: float, digits: int) -> float:
    if not math.isfinite(x):
        return x
    if digits < 0:
        scale = 10.0**-digits
        return round(x / scale) * scale
    # Two factors, because 1e22 is the largest power of ten that is exact.
    first, second = (10.0 ** (digits - 22), 1e22) if digits > 22 else (10.0**digits, 1.0)
    scaled = x * first * second
    if math.isinf(scaled):
        return x
    return round(scaled) / second / first


def modf(x: float) -> tuple[float, float]:
    whole = math.trunc(x)
    return math.copysign(float32(0) if math.isinf(x) else x - whole, x), whole


def frexp(x: float) -> tuple[float, int]:
    if x == 0 or not math.isfinite(x):
        return x, 0
    wide, exponent = float64(x), -1022
    if abs(wide) < 2.0**-1022:
        wide, exponent = wide * 2.0**54, exponent - 54
    exponent += (wide.view(int64) >> 52) & 0x7FF
    return math.ldexp(x, -exponent), exponent


def complex_add(a: complex, b: complex) -> complex:
    return complex(a.real + b.real, a.imag + b.imag)


def complex_sub(a: complex, b: complex) -> complex:
    return complex(a.real - b.real, a.imag - b.imag)


def complex_mul(a: complex, b: complex) -> complex:
    return complex(a.real * b.real - a.imag * b.imag, a.real * b.imag + a.imag * b.real)


def complex_truediv(a: complex, b: complex) -> complex:
    """Divide by Smith's method, which keeps the intermediate values in range."""
    if not b:
        raise ZeroDivisionError("complex division by zero")
    if abs(b.real) >= abs(b.imag):
        ratio = b.imag / b.real
        scale = b.real + b.imag * ratio
        return complex((a.real + a.imag * ratio) / scale, (a.imag - a.real * ratio) / scale)
    ratio = b.real / b.imag
    scale = b.real * ratio + b.imag
    return complex((a.real * ratio + a.imag) / scale, (a.imag * ratio - a.real) / scale)


def complex_pow(a: complex, b: complex) -> complex:
    if not b:
        return b + float32(1)
    if a.real == 0 and b.real == 0:
        return a - a
    radius, angle = abs(a), math.atan2(a.imag, a.real)
    length, phase = math.pow(radius, b.real), angle * b.real
    if b.imag != 0:
        length /= math.exp(angle * b.imag)
        phase += b.imag * math.log(radius)
    return complex(length * math.cos(phase), length * math.sin(phase))


def tuple_before(a: tuple[float, ...], b: tuple[float, ...], if_equal: bool) -> bool:
    if len(a) == 0 or len(b) == 0:
        return len(a) < len(b) or len(a) == len(b) and if_equal
    return a[0] < b[0] or a[0] == b[0] and tuple_before(a[1:], b[1:], if_equal)


def complex_equal(a: complex, b: complex) -> bool:
    return a.real == b.real and a.imag == b.imag


def complex_conjugate(z: complex) -> complex:
    return complex(z.real, -z.imag)


def total(items: Iterable[float], start: float) -> float:
    for item in items:
        start += item
    return start


def least(items: Any) -> float:
    best = items[0]
    for item in items:
        best = min(best, item)
    return best


def greatest(items: Any) -> float:
    best = items[0]
    for item in items:
        best = max(best, item)
    return best


def numpy_minimum(a: float, b: float) -> float:
    return a if a <= b or a != a else b


def numpy_maximum(a: float, b: float) -> float:
    return a if a >= b or a != a else b


def add_all(a: Array, result: float) -> float:
    for item in a:
        result = result + item if a.ndim == 1 else add_all(item, result)
    return result


def array_sum(a: Array) -> float:
    return add_all(a, a.dtype.type(0))


def array_fill(a: Array, value: float) -> None:
    for i in range(len(a)):
        a[i] = value


def assign_all(a: Array, values: Any) -> None:
    if len(a) != len(values):
        raise ValueError("cannot assign slice from input of different size")
    for i in range(len(a)):
        a[i] = values[i]


def rotate_left(x: int, bits: int) -> int:
    return (x << bits) | (x >> (64 - bits))


def xoroshiro128p_next(states: Array, index: int) -> int:
    """Step Blackman and Vigna's xoroshiro128+ generator."""
    state = states[int64(index)]
    low, high = state.x, state.x ^ state.y
    states[int64(index)] = cuda.uint64x2(rotate_left(low, 55) ^ high ^ (high << 14), rotate_left(high, 36))
    return state.x + state.y


def xoroshiro128p_uniform_float64(states: Array, index: int) -> float:
    return (xoroshiro128p_next(states, index) >> 11) * 2.0**-53


def xoroshiro128p_uniform_float32(states: Array, index: int) -> float:
    return float32(xoroshiro128p_uniform_float64(states, index))


def xoroshiro128p_normal_float32(states: Array, index: int) -> float:
    """Draw by the Box-Muller method."""
    u = xoroshiro128p_uniform_float32(states, index)
    v = xoroshiro128p_uniform_float32(states, index)
    return math.sqrt(float32(-2) * math.log(u)) * math.cos(float32(math.tau) * v)


def xoroshiro128p_normal_float64(states: Array, index: int) -> float:
    """Draw likewise. Numba starts this one from float32 values too."""
    u = xoroshiro128p_uniform_float32(states, index)
    v = xoroshiro128p_uniform_float32(states, index)
    return math.sqrt(-2.0 * math.log(u)) * math.cos(math.tau * v)
