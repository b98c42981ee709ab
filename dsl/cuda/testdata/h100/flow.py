"""Random kernels whose variables change type through branches and loops."""
import numpy as np
from numba import cuda, float32, int8


def check(kernel):
    numbers = np.array([-7, 100, 33, 5])
    out = np.zeros((4, 5))
    kernel[1, 4](out, numbers.astype(np.int8), (numbers * 170001).astype(np.int32), abs(numbers).astype(np.uint32),
                 (numbers / 3).astype(np.float32), numbers / 7)
    print(*(out + 0.0).tolist())


# %% 0
@check
@cuda.jit
def kernel(out, i8, i32, u32, f32, f64):
    t = cuda.threadIdx.x
    a, b, c, d, e = i32[t], f32[t], i8[t], float32(1), f32[t]
    a, e = e, a
    if t & 1:
        c = ((d + a) - float32(c))
    for _ in range(t % 3):
        if t & 1:
            c, b = b, c
            for _ in range(3, 0, -1):
                if a > c:
                    continue
                c, d = d, c
        else:
            if d > d:
                e, b = b, e
                a = (abs(a) + (b + t))
                c += e
            else:
                d = ((c + a) + (b / float32(7)))
            e = ((b + -2) + (f32[t] and u32[t]))
            if t & 1 or f32[t] > d:
                continue
        if t & 3 or t & 2:
            d += b
        for _ in range(2):
            for _ in range(3, 0, -1):
                a -= ((a / float32(7)) - float32(float32(3)))
                if t & 2:
                    continue
                b = ((int8(2) + int8(2)) % float32(3))
            d, e = e, d
            if t & 1:
                e = ((t - i32[t]) - b)
                a -= ((c + e) - (u32[t] - c))
            else:
                if 0.3 != d:
                    continue
                if d != d:
                    continue
    if int8(2) > b:
        for _ in range(2):
            if f32[t] <= a:
                e, a = a, e
                if d <= c and not t & 2 and not t & 3:
                    continue
                c += c
            e = (float32(0.7) if b < a else (t + f32[t]))
            if 0.3 < c:
                a = i8[t]
                b += min(max(b, c), (i32[t] / float32(7)))
        for _ in range(t % 3):
            for _ in range(3, 0, -1):
                if t & 3:
                    continue
            if t & 3 or i8[t] > d:
                if t & 2:
                    break
            else:
                if a < a and not t & 3 and not -2 < e:
                    break
    else:
        a, d = d, a
        if t & 2 or a != a:
            if float32(0.7) > a and t & 1 and not a != d and not t & 3:
                d = (float32(float32(0.7)) - (float32(3) + t))
                c, a = a, c
                a += ((3 + i8[t]) and f64[t])
            else:
                c = (abs(int8(2)) if c <= e else (c - float32(3)))
                d -= d
                a, c = c, a
            c, b = b, c
            d += a
        else:
            c += (float32(0.3) + (a / float32(7)))
            for _ in range(t % 3):
                b += float32(0.7)
                if c > c or t & 1:
                    break
                if t & 2 and not f64[t] > a and not a > b:
                    continue
    c = b
    out[t, 0], out[t, 1], out[t, 2], out[t, 3], out[t, 4] = a / int8(3), b / int8(3), c / int8(3), d / int8(3), e / int8(3)
# %% 1
@check
@cuda.jit
def kernel(out, i8, i32, u32, f32, f64):
    t = cuda.threadIdx.x
    a, b, c, d, e = i8[t], i8[t], i32[t], float32(1), i8[t]
    c -= b
    d -= ((c + 0.3) / 3)
    if t & 1:
        c -= min(b, u32[t])
    else:
        if e <= e and not t & 1:
            for _ in range(t % 3):
                if t & 1:
                    break
                d = (f32[t] / 3)
                e, a = a, e
            if d > e:
                d, c = c, d
                c, b = b, c
                e += ((b / int8(5)) + abs(t))
        else:
            if t & 1 and 3 < e:
                c, b = b, c
    e = ((i32[t] - c) + (d + e))
    if f64[t] > b and t & 3:
        b = ((d + t) / 3)
        e += (f32[t] % float32(3))
        a = 0.3
    else:
        for _ in range(t % 3):
            for _ in range(2):
                if e > e and not f32[t] < e:
                    continue
                b += e
                b -= ((d + float32(0.7)) - (e + e))
            else:
                if t & 1 or t & 3:
                    break
            for _ in range(2):
                if t & 1:
                    break
            c += ((c + i8[t]) - (-2 + c))
        else:
            b, a = a, b
            a, b = b, a
        if t & 2:
            a += (max(3, b) and (d // 7))
            for _ in range(2):
                b = ((e if t & 1 or t & 1 else d) - -(c))
                c = ((a % 7) // float32(3))
                c = float32(3)
        else:
            d = (e + (c // float32(3)))
            if f32[t] > b and not t & 1:
                e, b = b, e
                c = (a + (b + b))
            else:
                a, b = b, a
                d -= ((b + f32[t]) - (i8[t] if t & 3 else f32[t]))
        for _ in range(3, 0, -1):
            for _ in range(3, 0, -1):
                if 3 <= a and 3 != e:
                    break
                a, e = e, a
                a = ((d + 0.3) % 7)
    out[t, 0], out[t, 1], out[t, 2], out[t, 3], out[t, 4] = a / int8(3), b / int8(3), c / int8(3), d / int8(3), e / int8(3)
# %% 2
@check
@cuda.jit
def kernel(out, i8, i32, u32, f32, f64):
    t = cuda.threadIdx.x
    a, b, c, d, e = f32[t], f32[t], f32[t], i8[t], i8[t]
    for _ in range(3, 0, -1):
        e += max((0.3 + a), (b if -2 != e else float32(3)))
    d, c = c, d
    for _ in range(3, 0, -1):
        d += (max(3, e) + min(f32[t], e))
    if i32[t] > d:
        d, b = b, d
    else:
        c -= ((f64[t] + 0.3) + -(a))
        for _ in range(2):
            for _ in range(3, 0, -1):
                if t & 2:
                    break
                if t & 2 and not t & 2 and float32(0.7) > b:
                    break
                c = ((float32(3) / 3) + d)
        for _ in range(t % 3):
            c -= a
    for _ in range(t % 3):
        for _ in range(3, 0, -1):
            if int8(2) <= e:
                if f32[t] <= d or t & 3:
                    break
            if a <= c:
                break
            for _ in range(3, 0, -1):
                d += max(float32(0.7), (int8(2) - e))
                if t & 1 or t & 3:
                    continue
                if c <= c or e > b:
                    break
            else:
                if a != c:
                    break
                if t & 1:
                    break
                d, e = e, d
        b = (float32(e) + (e + f32[t]))
    out[t, 0], out[t, 1], out[t, 2], out[t, 3], out[t, 4] = a / int8(3), b / int8(3), c / int8(3), d / int8(3), e / int8(3)
# %% 3
@check
@cuda.jit
def kernel(out, i8, i32, u32, f32, f64):
    t = cuda.threadIdx.x
    a, b, c, d, e = f32[t], i8[t], f32[t], i32[t], f32[t]
    e += f64[t]
    if t & 1:
        if d <= b:
            c = e
            a, b = b, a
            b, a = a, b
        for _ in range(3, 0, -1):
            if t & 2:
                continue
            if t & 1:
                a -= ((u32[t] / int8(5)) - (b + c))
                e, c = c, e
            else:
                if t & 2:
                    break
    else:
        e, d = d, e
    if t & 3 or f32[t] < b:
        if t & 1:
            a -= (-(b) / 3)
            for _ in range(t % 3):
                e -= ((d and float32(3)) - u32[t])
                if t & 1:
                    continue
                if t != a:
                    break
            e, c = c, e
        else:
            a, c = c, a
            if t & 1:
                c, b = b, c
            else:
                e = ((a or c) % int8(-5))
    else:
        b += t
        if t & 2:
            c = ((0.3 / 3) / int8(5))
            c -= ((t % 7) + (a / 3))
    for _ in range(t % 3):
        if int8(2) > b:
            break
        b += d
    b = (d - -2)
    out[t, 0], out[t, 1], out[t, 2], out[t, 3], out[t, 4] = a / int8(3), b / int8(3), c / int8(3), d / int8(3), e / int8(3)
# %% 4
@check
@cuda.jit
def kernel(out, i8, i32, u32, f32, f64):
    t = cuda.threadIdx.x
    a, b, c, d, e = i32[t], i32[t], 0, f32[t], f32[t]
    if float32(0.7) > c:
        a -= (a or (a / int8(5)))
        if t & 3:
            if c <= b and not t & 2 and not t & 1:
                b = c
                c, e = e, c
                a += (float32(0.7) // int8(-5))
            else:
                d, b = b, d
                b -= max((t or i32[t]), (-2 - float32(0.7)))
                b, a = a, b
        else:
            for _ in range(3, 0, -1):
                a -= ((d + 0.3) / int8(5))
                d, c = c, d
                a, d = d, a
        if t & 3:
            e += ((b / 3) + (f32[t] + e))
            a, c = c, a
        else:
            e, b = b, e
    if b < b:
        e += a
    else:
        for _ in range(2):
            c = (float32(3) + float32(c))
            b = (-(e) - (u32[t] % int8(-5)))
        else:
            c += float32(max(int8(2), d))
        a = float32(f32[t])
        if t & 2:
            if c < c:
                d = ((d / int8(5)) if t & 1 else (i32[t] + d))
                c, e = e, c
                c, e = e, c
            for _ in range(t % 3):
                a, b = b, a
            for _ in range(3, 0, -1):
                if d > d:
                    break
                b, a = a, b
                d = (float32(a) if t & 2 else (b + float32(3)))
        else:
            d = (max(d, d) if t & 3 else (c - f32[t]))
            for _ in range(2):
                if i8[t] != c:
                    break
            a = (float32(e) - (b + e))
    e, b = b, e
    c = min((c if f32[t] <= a else 3), (a and u32[t]))
    if t & 3:
        b, a = a, b
    out[t, 0], out[t, 1], out[t, 2], out[t, 3], out[t, 4] = a / int8(3), b / int8(3), c / int8(3), d / int8(3), e / int8(3)
# %% 5
@check
@cuda.jit
def kernel(out, i8, i32, u32, f32, f64):
    t = cuda.threadIdx.x
    a, b, c, d, e = i32[t], float32(1), f32[t], f32[t], 0
    for _ in range(3, 0, -1):
        e = (e % 7)
        a, c = c, a
    c = -2
    if b > a:
        b -= ((e - float32(0.7)) / int8(5))
        if 0.3 <= c or a > a:
            c += a
            for _ in range(2):
                e = (e // int8(-5))
    else:
        e += ((a + d) - max(e, e))
        c = float32(0.7)
    b, c = c, b
    for _ in range(t % 3):
        if c < a:
            b = ((-2 + a) if f32[t] < d else (c + c))
            d, c = c, d
    out[t, 0], out[t, 1], out[t, 2], out[t, 3], out[t, 4] = a / int8(3), b / int8(3), c / int8(3), d / int8(3), e / int8(3)
# %% 6
@check
@cuda.jit
def kernel(out, i8, i32, u32, f32, f64):
    t = cuda.threadIdx.x
    a, b, c, d, e = i8[t], float32(1), f32[t], i32[t], 0
    c, a = a, c
    c, a = a, c
    if t & 3:
        if t & 2:
            a, c = c, a
            for _ in range(t % 3):
                if e < c or t & 1:
                    break
                d, e = e, d
                a = b
            a, d = d, a
    else:
        c = ((a and c) - (b + c))
        d, e = e, d
        if d < d:
            if f32[t] < e or e <= b and t & 3 and t & 3:
                c, a = a, c
            else:
                c = ((f32[t] % float32(3)) - (d + 0.3))
                e = ((t / float32(7)) - a)
                b, e = e, b
        else:
            e = d
    if 0.3 > d:
        c -= ((b - -2) / int8(5))
        for _ in range(3, 0, -1):
            if t & 2 or e < c:
                break
    a = ((b // float32(3)) + (0.3 + a))
    out[t, 0], out[t, 1], out[t, 2], out[t, 3], out[t, 4] = a / int8(3), b / int8(3), c / int8(3), d / int8(3), e / int8(3)
# %% 7
@check
@cuda.jit
def kernel(out, i8, i32, u32, f32, f64):
    t = cuda.threadIdx.x
    a, b, c, d, e = i8[t], float32(1), i32[t], 0, i8[t]
    e -= b
    if t & 2:
        for _ in range(2):
            b = ((c + e) - (3 + -2))
        if t & 1 and not float32(0.7) < e and not t & 1:
            e -= (f32[t] and a)
    e += (float32(0.3) - min(e, d))
    for _ in range(3, 0, -1):
        for _ in range(t % 3):
            e, b = b, e
        else:
            if b > c:
                break
            if t & 1 and i8[t] > b:
                continue
            a, d = d, a
        b = float32(c)
        b -= max((int8(2) / int8(5)), b)
    if t != d:
        for _ in range(2):
            for _ in range(2):
                c = (b - (a / 3))
                d -= ((i32[t] + i32[t]) + (d % 7))
            if t & 2:
                if t & 1:
                    continue
                a -= ((u32[t] % 7) + e)
            d += ((a // 7) or abs(a))
        if t & 1 and b <= e:
            for _ in range(2):
                if t & 2:
                    continue
                e = min(-(d), (a if t & 1 else a))
            d += min(min(c, e), (c % 7))
    else:
        for _ in range(3, 0, -1):
            if u32[t] > b or t < a:
                continue
        else:
            b, c = c, b
        for _ in range(3, 0, -1):
            if t & 2 and not f64[t] <= e:
                c -= c
                e = a
                if i32[t] < d or d < c:
                    break
            else:
                if t & 3 and t & 2:
                    continue
            if t & 3:
                c, b = b, c
            else:
                if t & 2:
                    continue
        if f64[t] != d:
            e = (abs(e) / float32(7))
            for _ in range(3, 0, -1):
                a = max((i32[t] + d), e)
                if f32[t] > d:
                    continue
                a = t
        else:
            c += f64[t]
            for _ in range(t % 3):
                if e > c:
                    break
                if t & 2:
                    break
                if t & 1:
                    break
            else:
                b, e = e, b
                c -= min((float32(3) and float32(3)), b)
    out[t, 0], out[t, 1], out[t, 2], out[t, 3], out[t, 4] = a / int8(3), b / int8(3), c / int8(3), d / int8(3), e / int8(3)
# %% 8
@check
@cuda.jit
def kernel(out, i8, i32, u32, f32, f64):
    t = cuda.threadIdx.x
    a, b, c, d, e = float32(1), f32[t], f32[t], i32[t], f32[t]
    e, a = a, e
    b, d = d, b
    e, a = a, e
    e += max((-2 if -2 < e and c > e else t), (e + float32(0.7)))
    c = -2
    out[t, 0], out[t, 1], out[t, 2], out[t, 3], out[t, 4] = a / int8(3), b / int8(3), c / int8(3), d / int8(3), e / int8(3)
# %% 9
@check
@cuda.jit
def kernel(out, i8, i32, u32, f32, f64):
    t = cuda.threadIdx.x
    a, b, c, d, e = float32(1), f32[t], i32[t], i8[t], f32[t]
    if t & 2:
        a, b = b, a
        if u32[t] > e:
            a, c = c, a
            d, c = c, d
    else:
        e = c
        e += t
        d = a
    a = ((b + d) % int8(-5))
    e = f32[t]
    c += float32((0.3 and a))
    a -= float32(3)
    out[t, 0], out[t, 1], out[t, 2], out[t, 3], out[t, 4] = a / int8(3), b / int8(3), c / int8(3), d / int8(3), e / int8(3)
# %% 10
@check
@cuda.jit
def kernel(out, i8, i32, u32, f32, f64):
    t = cuda.threadIdx.x
    a, b, c, d, e = i32[t], f32[t], f32[t], f32[t], i8[t]
    c, d = d, c
    for _ in range(2):
        a, e = e, a
        if t & 1:
            if f32[t] > c:
                if -2 != d:
                    break
                if t & 2 and not u32[t] < a:
                    continue
            else:
                c += ((-2 + c) - (d / 3))
                if t & 1:
                    break
            a += abs(max(i32[t], f32[t]))
    e += ((e % 7) + float32(0.7))
    a, b = b, a
    a = ((3 + c) + (f32[t] + f32[t]))
    out[t, 0], out[t, 1], out[t, 2], out[t, 3], out[t, 4] = a / int8(3), b / int8(3), c / int8(3), d / int8(3), e / int8(3)
# %% 11
@check
@cuda.jit
def kernel(out, i8, i32, u32, f32, f64):
    t = cuda.threadIdx.x
    a, b, c, d, e = 0, f32[t], f32[t], 0, i8[t]
    a, e = e, a
    e = -((0.3 and f32[t]))
    d -= ((0.3 if f32[t] > b else f32[t]) or a)
    a = d
    if a <= d:
        a += (f32[t] % int8(-5))
    else:
        d += b
        e, c = c, e
    out[t, 0], out[t, 1], out[t, 2], out[t, 3], out[t, 4] = a / int8(3), b / int8(3), c / int8(3), d / int8(3), e / int8(3)
# %% 12
@check
@cuda.jit
def kernel(out, i8, i32, u32, f32, f64):
    t = cuda.threadIdx.x
    a, b, c, d, e = float32(1), 0, f32[t], f32[t], f32[t]
    if t & 2:
        c = e
        c = ((i8[t] % 7) / int8(5))
        a = (a + d)
    a -= e
    a = (c / 3)
    e += a
    e += c
    out[t, 0], out[t, 1], out[t, 2], out[t, 3], out[t, 4] = a / int8(3), b / int8(3), c / int8(3), d / int8(3), e / int8(3)
# %% 13
@check
@cuda.jit
def kernel(out, i8, i32, u32, f32, f64):
    t = cuda.threadIdx.x
    a, b, c, d, e = 0, 0, i8[t], f32[t], i32[t]
    a, d = d, a
    if t & 1:
        if f32[t] > b or c != a:
            d, a = a, d
            b = (t - (u32[t] if 3 > e or e != a else c))
        for _ in range(t % 3):
            if t <= b:
                break
            e = max((t / int8(5)), (e + d))
            c = f32[t]
    if a > b:
        for _ in range(3, 0, -1):
            if t & 3:
                break
            a += (-(i32[t]) + 0.3)
        else:
            d += i8[t]
    else:
        e, d = d, e
        if t & 3:
            b = ((a - c) + u32[t])
            if t < a:
                d, a = a, d
                c -= -(-(c))
                d, a = a, d
            else:
                c, d = d, c
                a, e = e, a
        e = ((f32[t] / float32(7)) / int8(5))
    for _ in range(2):
        d += -2
    a += a
    out[t, 0], out[t, 1], out[t, 2], out[t, 3], out[t, 4] = a / int8(3), b / int8(3), c / int8(3), d / int8(3), e / int8(3)
# %% 14
@check
@cuda.jit
def kernel(out, i8, i32, u32, f32, f64):
    t = cuda.threadIdx.x
    a, b, c, d, e = 0, f32[t], float32(1), 0, f32[t]
    d, c = c, d
    e, a = a, e
    d, b = b, d
    for _ in range(2):
        c -= (d if f32[t] < c else (e - t))
        if b != b:
            a += ((b % float32(3)) - float32(t))
        else:
            b -= ((d - d) / int8(5))
            b = (c - (i8[t] / float32(7)))
        a = ((u32[t] - c) and b)
    if t & 3:
        c = f32[t]
    out[t, 0], out[t, 1], out[t, 2], out[t, 3], out[t, 4] = a / int8(3), b / int8(3), c / int8(3), d / int8(3), e / int8(3)
# %% 15
@check
@cuda.jit
def kernel(out, i8, i32, u32, f32, f64):
    t = cuda.threadIdx.x
    a, b, c, d, e = i8[t], f32[t], f32[t], i8[t], 0
    if t & 1:
        c, d = d, c
        d = u32[t]
        for _ in range(t % 3):
            e = (i8[t] // int8(-5))
        else:
            a, d = d, a
            d = min(e, (b + -2))
    else:
        for _ in range(2):
            d = a
        else:
            c += c
        d, b = b, d
        e += ((b // float32(3)) - (f32[t] % 7))
    c = d
    b, d = d, b
    a += abs((f32[t] % float32(3)))
    e -= ((f32[t] - b) + (c + a))
    out[t, 0], out[t, 1], out[t, 2], out[t, 3], out[t, 4] = a / int8(3), b / int8(3), c / int8(3), d / int8(3), e / int8(3)
# %% 16
@check
@cuda.jit
def kernel(out, i8, i32, u32, f32, f64):
    t = cuda.threadIdx.x
    a, b, c, d, e = float32(1), f32[t], i8[t], float32(1), 0
    a += ((e or -2) // int8(-5))
    for _ in range(t % 3):
        for _ in range(3, 0, -1):
            c = ((d - a) / 3)
        if t & 3 or float32(3) <= d:
            continue
    else:
        d = f64[t]
        b -= ((3 + i8[t]) / float32(7))
    d, e = e, d
    for _ in range(3, 0, -1):
        d += c
    d += (max(e, b) / int8(5))
    out[t, 0], out[t, 1], out[t, 2], out[t, 3], out[t, 4] = a / int8(3), b / int8(3), c / int8(3), d / int8(3), e / int8(3)
# %% 17
@check
@cuda.jit
def kernel(out, i8, i32, u32, f32, f64):
    t = cuda.threadIdx.x
    a, b, c, d, e = 0, f32[t], f32[t], f32[t], i8[t]
    b = ((f64[t] // 7) / float32(7))
    e += (float32(c) and -(b))
    a = b
    if e > c:
        if i32[t] > d and not t & 3:
            a, d = d, a
    c, b = b, c
    out[t, 0], out[t, 1], out[t, 2], out[t, 3], out[t, 4] = a / int8(3), b / int8(3), c / int8(3), d / int8(3), e / int8(3)
# %% 18
@check
@cuda.jit
def kernel(out, i8, i32, u32, f32, f64):
    t = cuda.threadIdx.x
    a, b, c, d, e = i32[t], i32[t], f32[t], f32[t], f32[t]
    if t & 1:
        for _ in range(2):
            c -= ((b - f32[t]) or (c - u32[t]))
            for _ in range(t % 3):
                if e != c:
                    break
                a = ((-2 / 3) // 7)
                if e != c:
                    break
            else:
                if a < e:
                    break
                e += (a - (float32(0.7) + 0.3))
                e += a
        d, b = b, d
        if a != c:
            e = abs((3 / 3))
            if u32[t] > c:
                a += 0.3
                d += (e / float32(7))
            c += t
    else:
        b, d = d, b
    a, e = e, a
    b += ((c - a) - (e if t & 3 else t))
    for _ in range(2):
        if i8[t] <= e and not t & 1:
            d, b = b, d
            d = (abs(3) if t & 2 else max(e, f32[t]))
        else:
            c += (i32[t] / float32(7))
        a -= t
    for _ in range(2):
        b += ((d + i32[t]) + t)
        for _ in range(t % 3):
            if f32[t] > a and not e > b:
                continue
            if f32[t] != d:
                if t & 2:
                    break
            c -= ((f32[t] - b) - min(b, a))
        else:
            d = float32(c)
            if t & 2:
                break
            if t & 3:
                continue
        for _ in range(3, 0, -1):
            b = (e + c)
            if t & 2:
                break
    else:
        d -= ((d / float32(7)) or 0.3)
        e, d = d, e
        c, a = a, c
    out[t, 0], out[t, 1], out[t, 2], out[t, 3], out[t, 4] = a / int8(3), b / int8(3), c / int8(3), d / int8(3), e / int8(3)
# %% 19
@check
@cuda.jit
def kernel(out, i8, i32, u32, f32, f64):
    t = cuda.threadIdx.x
    a, b, c, d, e = i8[t], f32[t], i32[t], i32[t], f32[t]
    if b < b:
        d, e = e, d
    else:
        b -= min((i8[t] + c), float32(i32[t]))
        a += ((-2 - b) + (b // int8(-5)))
    c, e = e, c
    d, a = a, d
    if i8[t] <= c:
        for _ in range(t % 3):
            b = ((-2 / float32(7)) // int8(-5))
            for _ in range(2):
                if f32[t] != b:
                    continue
                e = ((e - 0.3) + float32(0.7))
            d += (float32(3) - (a - b))
        e += (max(3, t) and (f32[t] - b))
    e = ((u32[t] + 0.3) - (a / int8(5)))
    out[t, 0], out[t, 1], out[t, 2], out[t, 3], out[t, 4] = a / int8(3), b / int8(3), c / int8(3), d / int8(3), e / int8(3)
# %% 20
@check
@cuda.jit
def kernel(out, i8, i32, u32, f32, f64):
    t = cuda.threadIdx.x
    a, b, c, d, e = i8[t], f32[t], float32(1), 0, f32[t]
    e = ((d / 3) + c)
    e, d = d, e
    e, c = c, e
    if t & 3:
        for _ in range(3, 0, -1):
            if t & 1:
                if b != e:
                    continue
                if t & 1:
                    continue
                if int8(2) < d:
                    break
            else:
                d -= u32[t]
                a -= (max(t, i8[t]) / int8(5))
                if t & 1 and t & 1:
                    continue
            b += ((f32[t] + i8[t]) if i8[t] != b else d)
            if t & 3:
                c -= ((0.3 / int8(5)) if c <= a else b)
            else:
                if 3 < e and t & 1:
                    continue
                if a != d:
                    continue
                a = (f32[t] / 3)
    d = f64[t]
    out[t, 0], out[t, 1], out[t, 2], out[t, 3], out[t, 4] = a / int8(3), b / int8(3), c / int8(3), d / int8(3), e / int8(3)
# %% 21
@check
@cuda.jit
def kernel(out, i8, i32, u32, f32, f64):
    t = cuda.threadIdx.x
    a, b, c, d, e = i32[t], float32(1), i8[t], i8[t], i8[t]
    a, b = b, a
    for _ in range(3, 0, -1):
        for _ in range(3, 0, -1):
            for _ in range(2):
                if b != b:
                    break
                d, b = b, d
                if t & 1:
                    break
            else:
                if u32[t] <= b:
                    continue
            d = (e // 7)
            for _ in range(2):
                if float32(3) < a:
                    break
                c, b = b, c
                e -= float32((c + d))
            else:
                if f32[t] > a:
                    continue
                if t & 3:
                    break
        for _ in range(t % 3):
            if t & 2:
                if 3 < b:
                    continue
                if t & 3:
                    break
            else:
                if d < d:
                    continue
                if t & 2:
                    break
        else:
            d = u32[t]
            if d < c:
                continue
            c += f32[t]
    for _ in range(2):
        if d < d:
            continue
    if c < d and t & 1:
        if t & 1:
            for _ in range(3, 0, -1):
                a = -(e)
            if d <= c:
                e = e
                e, b = b, e
            b = max((e / 3), (3 - i8[t]))
        else:
            if e < a or f32[t] <= d:
                e, d = d, e
                c -= (-2 / 3)
                e += (float32(3) + -(c))
        for _ in range(3, 0, -1):
            if float32(3) > d and not e != b:
                if f32[t] <= d and d < e:
                    break
    c = i32[t]
    out[t, 0], out[t, 1], out[t, 2], out[t, 3], out[t, 4] = a / int8(3), b / int8(3), c / int8(3), d / int8(3), e / int8(3)
# %% 22
@check
@cuda.jit
def kernel(out, i8, i32, u32, f32, f64):
    t = cuda.threadIdx.x
    a, b, c, d, e = i32[t], i8[t], 0, f32[t], i32[t]
    a, b = b, a
    for _ in range(3, 0, -1):
        c = e
        for _ in range(3, 0, -1):
            if t > e and not 0.3 != a and not a != e:
                e = min((float32(0.7) + c), (d + float32(3)))
                d = max((a if e <= a else c), (b // float32(3)))
            c += ((u32[t] and b) / int8(5))
    if t & 3 and t & 2 and not t & 3:
        c, b = b, c
        b += float32(0.7)
    if -2 <= a and not t & 2:
        if t & 3:
            for _ in range(3, 0, -1):
                if t & 3:
                    break
            b, a = a, b
    else:
        e = ((f32[t] % float32(3)) if t & 2 else f32[t])
        if b != c:
            c -= f32[t]
            if t & 2:
                d = (d - float32(f32[t]))
                d, c = c, d
        else:
            d, e = e, d
            if f64[t] != e:
                d, a = a, d
                c, b = b, c
                a, e = e, a
    c, d = d, c
    out[t, 0], out[t, 1], out[t, 2], out[t, 3], out[t, 4] = a / int8(3), b / int8(3), c / int8(3), d / int8(3), e / int8(3)
# %% 23
@check
@cuda.jit
def kernel(out, i8, i32, u32, f32, f64):
    t = cuda.threadIdx.x
    a, b, c, d, e = f32[t], i32[t], i32[t], 0, f32[t]
    for _ in range(2):
        if c < e:
            c -= t
            c += c
        else:
            if t & 2 and t & 2:
                continue
    for _ in range(3, 0, -1):
        if f64[t] != e:
            if t & 2 and not b < d:
                break
            if t & 3 or t & 3:
                if t & 1:
                    break
            e, c = c, e
        else:
            if t & 1:
                b += ((f32[t] - e) - max(f32[t], e))
                e = float32((a - u32[t]))
            else:
                a = ((a / float32(7)) + (e + d))
                a, e = e, a
        for _ in range(t % 3):
            b -= max((float32(3) - d), (d - f32[t]))
            a = ((a + float32(3)) if t & 2 else 0.3)
        for _ in range(2):
            if i8[t] != b and not t & 2:
                continue
            b += (abs(3) - (c - a))
            for _ in range(2):
                if t & 1 and f64[t] > b:
                    continue
                d -= abs((float32(0.7) + d))
    else:
        a, b = b, a
    for _ in range(2):
        a = ((c - b) - (e if t & 2 else d))
        a = ((-2 + i8[t]) - a)
    b += ((int8(2) if t & 1 else d) % int8(-5))
    b -= (i8[t] - (b + f32[t]))
    out[t, 0], out[t, 1], out[t, 2], out[t, 3], out[t, 4] = a / int8(3), b / int8(3), c / int8(3), d / int8(3), e / int8(3)
# %% 24
@check
@cuda.jit
def kernel(out, i8, i32, u32, f32, f64):
    t = cuda.threadIdx.x
    a, b, c, d, e = f32[t], f32[t], f32[t], i32[t], f32[t]
    b += ((0.3 - a) + (a or -2))
    for _ in range(3, 0, -1):
        for _ in range(3, 0, -1):
            e, a = a, e
            d = a
        if -2 < a:
            break
    else:
        d = max((f32[t] - f32[t]), max(b, -2))
    if e > e:
        for _ in range(t % 3):
            a = max((3 - d), a)
            if t & 1:
                continue
            for _ in range(3, 0, -1):
                c = f64[t]
                d, e = e, d
                b, e = e, b
            else:
                b += -((b / int8(5)))
    a, c = c, a
    if t & 2 and e < b:
        for _ in range(3, 0, -1):
            for _ in range(t % 3):
                if t & 2:
                    continue
            if t & 2:
                a = (float32(int8(2)) + a)
            else:
                c += (c - (b + b))
        if t & 1 or t & 2:
            e -= ((e if i32[t] < e else c) and (e - float32(0.7)))
            c -= ((d / int8(5)) / float32(7))
        else:
            d = ((f32[t] - d) / int8(5))
            for _ in range(2):
                if t & 2:
                    break
                b -= ((i32[t] - float32(3)) if b > d else (float32(3) + 3))
                b = ((b + a) / int8(5))
    else:
        c += a
        c, d = d, c
    out[t, 0], out[t, 1], out[t, 2], out[t, 3], out[t, 4] = a / int8(3), b / int8(3), c / int8(3), d / int8(3), e / int8(3)
# %% 25
@check
@cuda.jit
def kernel(out, i8, i32, u32, f32, f64):
    t = cuda.threadIdx.x
    a, b, c, d, e = f32[t], 0, i32[t], float32(1), f32[t]
    for _ in range(3, 0, -1):
        b -= ((d and f64[t]) and float32(0.3))
    if t & 2:
        for _ in range(t % 3):
            d += f32[t]
            if t & 1:
                if e <= c and float32(0.7) < b and t & 2:
                    continue
    e -= (c - f64[t])
    a = (d / 3)
    b = ((b - a) + (d - c))
    out[t, 0], out[t, 1], out[t, 2], out[t, 3], out[t, 4] = a / int8(3), b / int8(3), c / int8(3), d / int8(3), e / int8(3)
# %% 26
@check
@cuda.jit
def kernel(out, i8, i32, u32, f32, f64):
    t = cuda.threadIdx.x
    a, b, c, d, e = f32[t], i8[t], f32[t], f32[t], f32[t]
    for _ in range(t % 3):
        if d != b and not -2 != a and t & 2 and t & 1:
            c = int8(2)
            c += t
            if int8(2) > d:
                continue
        else:
            if b <= e:
                if t & 1 and not i32[t] <= e and not float32(0.7) <= b:
                    break
                if t & 1:
                    continue
            d = ((f32[t] / float32(7)) % int8(-5))
    c -= ((float32(3) and d) - (a if t & 1 else f32[t]))
    d, a = a, d
    if d < c and t & 2 and not t & 2 and a < a and not t & 1:
        b, a = a, b
    else:
        d = float32(0.7)
        c += (f64[t] + (3 + i8[t]))
    for _ in range(2):
        if a <= b:
            continue
    out[t, 0], out[t, 1], out[t, 2], out[t, 3], out[t, 4] = a / int8(3), b / int8(3), c / int8(3), d / int8(3), e / int8(3)
# %% 27
@check
@cuda.jit
def kernel(out, i8, i32, u32, f32, f64):
    t = cuda.threadIdx.x
    a, b, c, d, e = f32[t], i8[t], float32(1), f32[t], f32[t]
    for _ in range(3, 0, -1):
        c = min(float32(float32(3)), min(-2, a))
    for _ in range(2):
        d -= ((a if u32[t] != a else e) + (3 / 3))
        for _ in range(2):
            if c != c:
                a, d = d, a
                b = 3
                if t & 1:
                    break
            if t & 3:
                e = ((d or c) - (c + 3))
                b += (max(c, float32(0.7)) - (b - c))
                if a < d:
                    break
            else:
                a = (u32[t] // float32(3))
                if t & 3:
                    break
                a = ((float32(0.7) - d) / int8(5))
            for _ in range(2):
                if t & 2 and t & 1:
                    break
        e += a
    else:
        b, a = a, b
        c, e = e, c
    e += ((b and d) and (u32[t] % float32(3)))
    for _ in range(2):
        for _ in range(t % 3):
            if i8[t] != e:
                continue
        else:
            if t & 2:
                continue
        for _ in range(3, 0, -1):
            c = a
            c -= ((a + float32(3)) + (e / int8(5)))
            if t & 2:
                e, b = b, e
            else:
                if e > a:
                    continue
    if t & 2 or u32[t] != c and not t & 3:
        d += ((e - t) or (u32[t] % 7))
    else:
        a = (3 % float32(3))
        c -= ((t // 7) + (i8[t] + f32[t]))
        if t & 3:
            b -= -(float32(b))
        else:
            b -= ((e - b) + (float32(0.7) - 3))
            a, b = b, a
    out[t, 0], out[t, 1], out[t, 2], out[t, 3], out[t, 4] = a / int8(3), b / int8(3), c / int8(3), d / int8(3), e / int8(3)
# %% 28
@check
@cuda.jit
def kernel(out, i8, i32, u32, f32, f64):
    t = cuda.threadIdx.x
    a, b, c, d, e = 0, f32[t], f32[t], i8[t], f32[t]
    c, d = d, c
    for _ in range(t % 3):
        e, b = b, e
        d -= ((b - c) / int8(5))
        if t & 3 and e < d:
            if t & 3:
                e -= u32[t]
                if t & 1:
                    continue
                e = float32((d // 7))
            else:
                if t & 3:
                    break
                if t & 2:
                    break
                if e <= a:
                    break
            c += float32(b)
        else:
            if t & 2:
                b -= ((i8[t] + e) or (b / float32(7)))
            else:
                d -= ((f32[t] - u32[t]) + (d - a))
                if b != d:
                    break
            if c < d:
                continue
            c -= -((d / float32(7)))
    if a != e:
        if 3 < c:
            b = abs((a - f64[t]))
            if t & 1:
                e, a = a, e
            a = e
        for _ in range(2):
            d += float32(0.7)
            if t & 1 and int8(2) != d:
                if d != d:
                    continue
            else:
                e -= (f32[t] + max(b, d))
                if t & 1:
                    break
        d, e = e, d
    else:
        a += ((f64[t] and e) - (int8(2) + e))
        if int8(2) < d and t & 2 and not t & 1:
            c += (max(d, i8[t]) - (b or b))
            c, b = b, c
        else:
            if a != c:
                d, e = e, d
                e, d = d, e
            else:
                d, e = e, d
                e, c = c, e
            for _ in range(t % 3):
                if t & 1:
                    break
                if t & 3:
                    break
                e = (float32(b) + (b + d))
            if float32(3) > a:
                a, b = b, a
            else:
                c -= ((b or a) if 3 < b else max(a, float32(0.7)))
                e, c = c, e
    b += (-2 // 7)
    b, a = a, b
    out[t, 0], out[t, 1], out[t, 2], out[t, 3], out[t, 4] = a / int8(3), b / int8(3), c / int8(3), d / int8(3), e / int8(3)
# %% 29
@check
@cuda.jit
def kernel(out, i8, i32, u32, f32, f64):
    t = cuda.threadIdx.x
    a, b, c, d, e = f32[t], f32[t], i32[t], f32[t], i8[t]
    d -= ((a + f32[t]) - (e and f32[t]))
    if c != e:
        e -= a
        c -= ((int8(2) + 0.3) + (u32[t] / int8(5)))
    for _ in range(2):
        for _ in range(t % 3):
            a -= i32[t]
        b += i8[t]
        if t & 1:
            if a < d:
                if a <= c:
                    continue
                e = float32((3 // float32(3)))
                e = abs(abs(c))
    for _ in range(t % 3):
        if t & 3:
            if b > b:
                break
            for _ in range(3, 0, -1):
                d -= (min(3, 3) % float32(3))
                b -= abs((3 // 7))
            else:
                if t & 2:
                    break
        else:
            for _ in range(t % 3):
                a, e = e, a
    else:
        e, b = b, e
        e, d = d, e
        d, c = c, d
    d = (a + (f64[t] + e))
    out[t, 0], out[t, 1], out[t, 2], out[t, 3], out[t, 4] = a / int8(3), b / int8(3), c / int8(3), d / int8(3), e / int8(3)
# %% 30
@check
@cuda.jit
def kernel(out, i8, i32, u32, f32, f64):
    t = cuda.threadIdx.x
    a, b, c, d, e = i8[t], f32[t], i32[t], i8[t], i8[t]
    d = min(-(d), i8[t])
    d += 3
    if t & 1:
        d = (min(b, e) + float32(3))
    else:
        e, d = d, e
        d = f64[t]
        b -= ((f64[t] + t) + (a + u32[t]))
    e -= (u32[t] / 3)
    c, d = d, c
    out[t, 0], out[t, 1], out[t, 2], out[t, 3], out[t, 4] = a / int8(3), b / int8(3), c / int8(3), d / int8(3), e / int8(3)
# %% 31
@check
@cuda.jit
def kernel(out, i8, i32, u32, f32, f64):
    t = cuda.threadIdx.x
    a, b, c, d, e = i8[t], i8[t], f32[t], f32[t], i8[t]
    e, b = b, e
    a, c = c, a
    for _ in range(3, 0, -1):
        if t & 1:
            break
    c += a
    e -= a
    out[t, 0], out[t, 1], out[t, 2], out[t, 3], out[t, 4] = a / int8(3), b / int8(3), c / int8(3), d / int8(3), e / int8(3)
# %% 32
@check
@cuda.jit
def kernel(out, i8, i32, u32, f32, f64):
    t = cuda.threadIdx.x
    a, b, c, d, e = i8[t], i32[t], i32[t], i32[t], f32[t]
    for _ in range(2):
        if d > a:
            b = ((f32[t] if u32[t] > a else float32(0.7)) / int8(5))
            e = a
            if f32[t] != d and b <= b:
                c -= e
        else:
            if e > a:
                if t & 1:
                    continue
                if e > b:
                    break
            else:
                if e != a:
                    break
                e -= c
            for _ in range(3, 0, -1):
                e += d
            a = (d / int8(5))
        if t & 2:
            break
        if a < a or d <= a and d < b:
            if d < e:
                if t & 3:
                    continue
                d += (max(f32[t], a) if d <= b else -(a))
    b -= (float32(float32(3)) + (-2 / float32(7)))
    if t & 2:
        for _ in range(3, 0, -1):
            if a > e:
                b = b
                b = d
                if t & 2 and not int8(2) <= a or b > b:
                    continue
            else:
                e -= max(f32[t], (t + c))
    b -= ((f32[t] + 0.3) % 7)
    a = ((i32[t] + a) - (e - e))
    out[t, 0], out[t, 1], out[t, 2], out[t, 3], out[t, 4] = a / int8(3), b / int8(3), c / int8(3), d / int8(3), e / int8(3)
# %% 33
@check
@cuda.jit
def kernel(out, i8, i32, u32, f32, f64):
    t = cuda.threadIdx.x
    a, b, c, d, e = i32[t], i8[t], i32[t], i8[t], f32[t]
    if b > a:
        if t & 1 and not t & 3 and t & 3:
            if a <= d and not t != d and f32[t] <= b:
                a -= ((float32(0.7) + f32[t]) + (e + d))
                d, a = a, d
                a = c
            a = abs(0.3)
            if t & 1 and not float32(0.7) > c:
                d, a = a, d
                a, d = d, a
            else:
                d, e = e, d
        b, d = d, b
    a = (e // float32(3))
    if i8[t] > b and not b <= b:
        if t & 3 and not t & 3:
            c -= (float32(0.7) / float32(7))
            e = a
            if f32[t] != a:
                b, e = e, b
                c -= u32[t]
                b, e = e, b
        e, c = c, e
    else:
        a -= abs((b + i32[t]))
    e, b = b, e
    d = min((c - b), f32[t])
    out[t, 0], out[t, 1], out[t, 2], out[t, 3], out[t, 4] = a / int8(3), b / int8(3), c / int8(3), d / int8(3), e / int8(3)
# %% 34
@check
@cuda.jit
def kernel(out, i8, i32, u32, f32, f64):
    t = cuda.threadIdx.x
    a, b, c, d, e = i8[t], float32(1), f32[t], f32[t], f32[t]
    if t & 3:
        b -= (i32[t] or (c / int8(5)))
        if t & 3:
            c, b = b, c
        else:
            c -= -((d - c))
            d -= ((-2 % float32(3)) - f32[t])
    else:
        d, b = b, d
        if 0.3 > e:
            a = (e + int8(2))
    a = b
    for _ in range(2):
        if d < e:
            b = ((b + t) // int8(-5))
            if t & 3 and t & 3:
                e = (min(d, f32[t]) if c > a else max(f32[t], c))
                a -= ((a / int8(5)) + max(t, i32[t]))
                if d <= d and t & 3:
                    break
            else:
                if a <= c:
                    continue
                if f64[t] != d or d != b:
                    continue
                e = ((a + f32[t]) if 3 > e else (b / float32(7)))
            if c <= c:
                continue
        if t & 3:
            for _ in range(3, 0, -1):
                if t & 1:
                    break
                if t & 2:
                    continue
        if t & 2:
            d = ((u32[t] or i32[t]) + (b / float32(7)))
            a -= ((e - d) or e)
            for _ in range(2):
                if t & 1:
                    continue
                c += (b + min(-2, b))
    e = ((b + b) % 7)
    for _ in range(3, 0, -1):
        for _ in range(t % 3):
            c = ((b - c) / float32(7))
            e = t
            b = (-2 / 3)
    out[t, 0], out[t, 1], out[t, 2], out[t, 3], out[t, 4] = a / int8(3), b / int8(3), c / int8(3), d / int8(3), e / int8(3)
# %% 35
@check
@cuda.jit
def kernel(out, i8, i32, u32, f32, f64):
    t = cuda.threadIdx.x
    a, b, c, d, e = f32[t], 0, f32[t], i8[t], i8[t]
    if d > c:
        e -= int8(2)
    else:
        if t & 3:
            d += (b and b)
            b, a = a, b
            for _ in range(2):
                e, b = b, e
        else:
            d = (e and -(d))
        c = ((u32[t] / float32(7)) if float32(0.7) != d else (a // 7))
    if c != a:
        d = (b // 7)
        a, e = e, a
        c -= b
    e, c = c, e
    for _ in range(2):
        if t & 1 or -2 != b:
            continue
        b = f64[t]
        c += (abs(d) - (a + e))
    b -= ((f32[t] - b) - b)
    out[t, 0], out[t, 1], out[t, 2], out[t, 3], out[t, 4] = a / int8(3), b / int8(3), c / int8(3), d / int8(3), e / int8(3)
# %% 36
@check
@cuda.jit
def kernel(out, i8, i32, u32, f32, f64):
    t = cuda.threadIdx.x
    a, b, c, d, e = 0, f32[t], float32(1), f32[t], i8[t]
    for _ in range(t % 3):
        d = float32(abs(b))
        if e != c:
            if t & 2:
                if c > b:
                    break
                c += a
                if e > d:
                    continue
    d = ((a + e) / int8(5))
    b += ((d / int8(5)) + 3)
    b = f64[t]
    if f32[t] != e:
        d = min(max(a, c), (a - int8(2)))
        d = (max(float32(0.7), a) - float32(e))
    else:
        for _ in range(3, 0, -1):
            for _ in range(2):
                e = ((a if b <= d else d) - f32[t])
                if t & 3 or int8(2) < e:
                    continue
                e -= (f32[t] % int8(-5))
            if t & 3:
                d, b = b, d
        c, a = a, c
        d = (e - a)
    out[t, 0], out[t, 1], out[t, 2], out[t, 3], out[t, 4] = a / int8(3), b / int8(3), c / int8(3), d / int8(3), e / int8(3)
# %% 37
@check
@cuda.jit
def kernel(out, i8, i32, u32, f32, f64):
    t = cuda.threadIdx.x
    a, b, c, d, e = f32[t], i32[t], i32[t], f32[t], i32[t]
    b -= -(i8[t])
    for _ in range(t % 3):
        d = min(float32(0.7), d)
    d, c = c, d
    a = ((i8[t] / 3) + (b / float32(7)))
    c -= (f32[t] / float32(7))
    out[t, 0], out[t, 1], out[t, 2], out[t, 3], out[t, 4] = a / int8(3), b / int8(3), c / int8(3), d / int8(3), e / int8(3)
# %% 38
@check
@cuda.jit
def kernel(out, i8, i32, u32, f32, f64):
    t = cuda.threadIdx.x
    a, b, c, d, e = f32[t], f32[t], 0, i32[t], f32[t]
    if t & 3 and t & 2:
        for _ in range(3, 0, -1):
            b += ((f64[t] / float32(7)) / 3)
            a -= ((e - i32[t]) - (f64[t] - a))
        else:
            c, d = d, c
        d, e = e, d
    else:
        if t & 3:
            d -= float32((i32[t] / int8(5)))
        if i32[t] != c:
            e = a
            a = ((f64[t] // int8(-5)) + min(d, f64[t]))
            b = ((b % 7) - (t or t))
        else:
            d -= max((t - d), a)
            b -= ((d % 7) if t <= a else -2)
            if t & 1:
                b, a = a, b
                b, c = c, b
            else:
                d = float32(0.7)
                d, e = e, d
        if t & 3:
            e += ((e + d) + (a // float32(3)))
        else:
            for _ in range(t % 3):
                if t & 2:
                    break
            d -= ((i8[t] // 7) - e)
    if t & 1 and b < c:
        if t & 1 and not 3 > c:
            e = min(int8(2), (i32[t] % 7))
        else:
            e -= ((f32[t] and a) / 3)
            for _ in range(2):
                if t != c:
                    continue
                if t & 2 and not t & 3 and not t & 3:
                    continue
        for _ in range(t % 3):
            a += (b + d)
    else:
        d, a = a, d
        e = max(abs(e), (a / 3))
    if f32[t] > c:
        if t & 1 and t & 1:
            c = ((e - e) and (f32[t] + b))
            d += (e + b)
            c, a = a, c
    c = ((f32[t] + b) - a)
    d = int8(2)
    out[t, 0], out[t, 1], out[t, 2], out[t, 3], out[t, 4] = a / int8(3), b / int8(3), c / int8(3), d / int8(3), e / int8(3)
# %% 39
@check
@cuda.jit
def kernel(out, i8, i32, u32, f32, f64):
    t = cuda.threadIdx.x
    a, b, c, d, e = f32[t], i32[t], i32[t], i32[t], i32[t]
    for _ in range(3, 0, -1):
        d -= e
        if f64[t] < a:
            e -= ((i8[t] if t & 1 else i32[t]) + (i32[t] - f32[t]))
            for _ in range(3, 0, -1):
                d += (e + (i8[t] and 3))
                e, a = a, e
        d = ((int8(2) if b < b else b) / int8(5))
    e, d = d, e
    a, c = c, a
    if a > d:
        b = float32(d)
        for _ in range(3, 0, -1):
            if c < c and t & 2:
                if t & 1:
                    continue
                if e != c:
                    break
        a, b = b, a
    else:
        if c < e:
            c -= e
        else:
            for _ in range(2):
                if e > a:
                    continue
                if t != e:
                    continue
        for _ in range(t % 3):
            c += abs((f64[t] // float32(3)))
            if e < e:
                if t & 1 or d > d:
                    break
                e += (c + (e + d))
            else:
                if t & 3:
                    continue
                if t & 2:
                    break
                if b != e:
                    break
    if t & 3:
        e = abs((c - u32[t]))
    else:
        for _ in range(3, 0, -1):
            if t & 1:
                d += (c - max(i8[t], 0.3))
            else:
                if t & 3:
                    continue
        b = (a + (e / float32(7)))
    out[t, 0], out[t, 1], out[t, 2], out[t, 3], out[t, 4] = a / int8(3), b / int8(3), c / int8(3), d / int8(3), e / int8(3)
# %% 40
@check
@cuda.jit
def kernel(out, i8, i32, u32, f32, f64):
    t = cuda.threadIdx.x
    a, b, c, d, e = i32[t], f32[t], float32(1), f32[t], f32[t]
    if t & 1:
        d, e = e, d
    else:
        if b < a or 3 != b and t & 3:
            for _ in range(2):
                if d > a:
                    continue
        else:
            if t & 1:
                d, e = e, d
                a, b = b, a
                a, b = b, a
            else:
                b += c
                e, c = c, e
                a, d = d, a
            d += ((b - 0.3) / int8(5))
        e -= abs((b - a))
    for _ in range(t % 3):
        if t & 1:
            break
        if t & 2:
            if c < e and c <= c:
                d += abs((e if b < a else d))
                a, d = d, a
                d = (min(f64[t], 0.3) - (c / float32(7)))
            else:
                if d != e:
                    continue
                d += float32(u32[t])
                if t & 2:
                    break
            a += ((f32[t] if t & 2 else 3) if b < d else (f64[t] - d))
            c = f32[t]
        else:
            a = c
        c = (0.3 - (t % int8(-5)))
    for _ in range(2):
        for _ in range(2):
            for _ in range(t % 3):
                a = a
                a -= (max(float32(0.7), float32(0.7)) if t & 3 and not b != e else (e % int8(-5)))
            else:
                if t & 3 and not t & 1:
                    continue
            if a != e:
                a, e = e, a
        if t & 1:
            for _ in range(t % 3):
                if t & 3:
                    break
                if 0.3 != a:
                    continue
            if t != a:
                if float32(0.7) <= b:
                    continue
            else:
                if t != a:
                    continue
            for _ in range(t % 3):
                b -= ((i32[t] + c) - (c / 3))
                d = (f32[t] / 3)
    b = -(c)
    for _ in range(t % 3):
        a = 0.3
        d = f32[t]
    out[t, 0], out[t, 1], out[t, 2], out[t, 3], out[t, 4] = a / int8(3), b / int8(3), c / int8(3), d / int8(3), e / int8(3)
# %% 41
@check
@cuda.jit
def kernel(out, i8, i32, u32, f32, f64):
    t = cuda.threadIdx.x
    a, b, c, d, e = f32[t], i32[t], f32[t], 0, f32[t]
    a = ((e // float32(3)) and (f32[t] + -2))
    for _ in range(2):
        for _ in range(2):
            e = ((c - i32[t]) + abs(d))
            a, b = b, a
        else:
            if t & 1:
                continue
            c, a = a, c
            d = ((-2 and float32(3)) / 3)
        a = f32[t]
    for _ in range(2):
        if t & 2:
            continue
        d = min((f64[t] / float32(7)), (t / 3))
    else:
        c = ((f64[t] and f32[t]) - (float32(0.7) % int8(-5)))
        c, a = a, c
        c += float32((e - c))
    for _ in range(3, 0, -1):
        if e != b and t & 3:
            b, c = c, b
            a = (b % int8(-5))
    else:
        c = float32((f32[t] + d))
        c -= (min(a, d) % int8(-5))
        e, b = b, e
    b, d = d, b
    out[t, 0], out[t, 1], out[t, 2], out[t, 3], out[t, 4] = a / int8(3), b / int8(3), c / int8(3), d / int8(3), e / int8(3)
# %% 42
@check
@cuda.jit
def kernel(out, i8, i32, u32, f32, f64):
    t = cuda.threadIdx.x
    a, b, c, d, e = f32[t], f32[t], i32[t], f32[t], f32[t]
    c, b = b, c
    a, b = b, a
    for _ in range(t % 3):
        for _ in range(t % 3):
            c += ((i8[t] // float32(3)) - -2)
            if t & 2:
                if d < e:
                    continue
            else:
                if 3 != a:
                    continue
                d -= ((b + f32[t]) and (int8(2) - i8[t]))
                if t & 1 or t & 3:
                    break
        else:
            if f32[t] <= e and t & 2:
                break
            e = (min(e, e) + (d - 3))
    for _ in range(t % 3):
        for _ in range(t % 3):
            for _ in range(2):
                if t & 2:
                    continue
                if t & 2 or t & 3:
                    break
                if t & 2:
                    continue
            if t & 1 and f32[t] > b:
                c += (min(3, a) if t & 3 else max(d, b))
                if f32[t] < d:
                    break
            else:
                d = ((float32(3) - c) + (b - d))
        if t & 1 and t & 2:
            continue
        b -= i8[t]
    else:
        c = float32((a + e))
        b, d = d, b
    if t & 2:
        a = ((i32[t] - a) - (-2 % int8(-5)))
        c -= (-2 + a)
        for _ in range(3, 0, -1):
            a += (-2 / float32(7))
            if t & 1:
                d, c = c, d
                if t & 1:
                    continue
    out[t, 0], out[t, 1], out[t, 2], out[t, 3], out[t, 4] = a / int8(3), b / int8(3), c / int8(3), d / int8(3), e / int8(3)
# %% 43
@check
@cuda.jit
def kernel(out, i8, i32, u32, f32, f64):
    t = cuda.threadIdx.x
    a, b, c, d, e = 0, i8[t], f32[t], i8[t], f32[t]
    for _ in range(t % 3):
        for _ in range(2):
            if d <= d:
                if t & 1:
                    break
            else:
                if t & 1:
                    continue
                b = ((3 - f32[t]) - i8[t])
    else:
        e, d = d, e
    if t & 1:
        b = (-(c) - (b if t & 3 else u32[t]))
        b = ((a - float32(3)) // int8(-5))
        if t & 2:
            if f32[t] < e:
                d = ((0.3 - a) - min(i32[t], int8(2)))
                b = ((0.3 if i8[t] > d or b < d and not t & 1 else a) + (d / 3))
                e += -((a - b))
            else:
                c, d = d, c
                e, b = b, e
                e, b = b, e
            if t & 1:
                e = (b - (u32[t] + 3))
                b -= i8[t]
            else:
                a, d = d, a
                b, d = d, b
            e = max((-2 + t), (a + a))
        else:
            d += e
            for _ in range(2):
                if f32[t] > c and not e <= a and t & 2 and not t & 3:
                    continue
                e = ((i32[t] - int8(2)) + max(e, c))
                if t & 2:
                    continue
            else:
                e, c = c, e
                a, d = d, a
            a = ((a / float32(7)) - 0.3)
    else:
        for _ in range(t % 3):
            for _ in range(2):
                if t & 2:
                    continue
            for _ in range(3, 0, -1):
                a = f32[t]
                if d > e:
                    break
                if c <= d:
                    continue
            a -= (u32[t] - -2)
        for _ in range(2):
            if t & 2:
                break
            if t & 3:
                a = (b or (int8(2) + 3))
            else:
                b += min((f32[t] if f32[t] < a else a), (e - float32(0.7)))
            a = float32(u32[t])
    if t & 3 or t & 2:
        e, a = a, e
        if f32[t] > a:
            d -= ((d / 3) % float32(3))
        c, a = a, c
    for _ in range(2):
        b, e = e, b
    if t & 2 and not t & 2:
        b = float32((0.3 - i8[t]))
        a, e = e, a
    else:
        c = a
    out[t, 0], out[t, 1], out[t, 2], out[t, 3], out[t, 4] = a / int8(3), b / int8(3), c / int8(3), d / int8(3), e / int8(3)
# %% 44
@check
@cuda.jit
def kernel(out, i8, i32, u32, f32, f64):
    t = cuda.threadIdx.x
    a, b, c, d, e = float32(1), 0, float32(1), f32[t], float32(1)
    for _ in range(2):
        c += ((b + b) / 3)
        for _ in range(2):
            if a < b:
                if t & 3:
                    continue
                a += (c + 3)
            else:
                c = (b + (c + f64[t]))
                c += ((t - float32(3)) - (t + c))
                b -= ((e + f32[t]) / int8(5))
            b += ((b // int8(-5)) + a)
        else:
            b += max(max(d, f32[t]), (i32[t] if 0.3 < e else d))
        d = (-2 if t & 3 else (i8[t] - a))
    else:
        b, d = d, b
        d -= float32((e / 3))
        c, b = b, c
    for _ in range(3, 0, -1):
        d = int8(2)
        a -= ((0.3 - b) + (float32(0.7) - e))
        for _ in range(t % 3):
            a += ((0.3 and t) + (3 - int8(2)))
    e, d = d, e
    d, b = b, d
    c, b = b, c
    out[t, 0], out[t, 1], out[t, 2], out[t, 3], out[t, 4] = a / int8(3), b / int8(3), c / int8(3), d / int8(3), e / int8(3)
# %% 45
@check
@cuda.jit
def kernel(out, i8, i32, u32, f32, f64):
    t = cuda.threadIdx.x
    a, b, c, d, e = f32[t], float32(1), f32[t], f32[t], i8[t]
    c = ((f64[t] + 3) - (b - d))
    b, e = e, b
    d += (3 - (-2 + int8(2)))
    b, c = c, b
    c -= (float32(f32[t]) / 3)
    out[t, 0], out[t, 1], out[t, 2], out[t, 3], out[t, 4] = a / int8(3), b / int8(3), c / int8(3), d / int8(3), e / int8(3)
# %% 46
@check
@cuda.jit
def kernel(out, i8, i32, u32, f32, f64):
    t = cuda.threadIdx.x
    a, b, c, d, e = float32(1), f32[t], i32[t], f32[t], i32[t]
    if c <= c:
        d = (min(-2, c) - (-2 - e))
        d += -((a / int8(5)))
    if t & 2:
        e += (-(a) / int8(5))
        if t != e:
            b -= d
        else:
            for _ in range(2):
                if t & 1 and t & 2:
                    continue
            else:
                e, a = a, e
            for _ in range(t % 3):
                if t & 3:
                    continue
                if t & 3:
                    continue
            for _ in range(3, 0, -1):
                if t & 2 or d > b:
                    continue
                if t & 1 and 0.3 <= e:
                    continue
                c = ((c + c) / float32(7))
    else:
        a = min((d or u32[t]), (t - b))
        e -= ((3 + a) if t & 2 else (e - b))
    e += min((e / 3), (e or u32[t]))
    d -= (max(c, c) - max(e, float32(0.7)))
    if 0.3 <= b:
        c, d = d, c
        c = (int8(2) + (c + 3))
    out[t, 0], out[t, 1], out[t, 2], out[t, 3], out[t, 4] = a / int8(3), b / int8(3), c / int8(3), d / int8(3), e / int8(3)
# %% 47
@check
@cuda.jit
def kernel(out, i8, i32, u32, f32, f64):
    t = cuda.threadIdx.x
    a, b, c, d, e = i8[t], i8[t], i32[t], i32[t], float32(1)
    b = int8(2)
    e -= ((0.3 + e) + (0.3 - a))
    for _ in range(2):
        for _ in range(3, 0, -1):
            if c > a:
                c = ((f32[t] // 7) / int8(5))
                if t & 3:
                    continue
            else:
                if f32[t] <= e:
                    continue
                c += float32(c)
        for _ in range(t % 3):
            if d != d:
                a -= f32[t]
            else:
                if c != a or t & 3:
                    break
        else:
            c, b = b, c
            if d > c:
                continue
    b, c = c, b
    if a > d:
        c = f64[t]
        b, d = d, b
    else:
        c, d = d, c
        if t & 3:
            b += max((c + b), b)
            if e > b:
                b += d
                d, c = c, d
            else:
                e += ((b / float32(7)) + float32(f64[t]))
                a = ((b - e) if e < d else min(f32[t], e))
                a, d = d, a
        d, c = c, d
    out[t, 0], out[t, 1], out[t, 2], out[t, 3], out[t, 4] = a / int8(3), b / int8(3), c / int8(3), d / int8(3), e / int8(3)
# %% 48
@check
@cuda.jit
def kernel(out, i8, i32, u32, f32, f64):
    t = cuda.threadIdx.x
    a, b, c, d, e = 0, f32[t], i8[t], f32[t], f32[t]
    if t & 1:
        e += (abs(i8[t]) - (-2 / 3))
    c = a
    e, c = c, e
    if t & 3:
        if t & 1:
            c -= (c - (-2 - i32[t]))
            e = f32[t]
            if c > c:
                c, b = b, c
            else:
                d = max((e + i8[t]), (c / int8(5)))
        c = max((e / float32(7)), b)
        b = (u32[t] + float32(e))
    else:
        e = min((-2 - c), (float32(0.7) and a))
        a = float32(0.7)
    for _ in range(3, 0, -1):
        b -= float32((c + c))
    out[t, 0], out[t, 1], out[t, 2], out[t, 3], out[t, 4] = a / int8(3), b / int8(3), c / int8(3), d / int8(3), e / int8(3)
# %% 49
@check
@cuda.jit
def kernel(out, i8, i32, u32, f32, f64):
    t = cuda.threadIdx.x
    a, b, c, d, e = 0, 0, 0, i32[t], 0
    b, d = d, b
    b, c = c, b
    b, d = d, b
    e = (float32(a) / float32(7))
    a, c = c, a
    out[t, 0], out[t, 1], out[t, 2], out[t, 3], out[t, 4] = a / int8(3), b / int8(3), c / int8(3), d / int8(3), e / int8(3)
# %% 50
@check
@cuda.jit
def kernel(out, i8, i32, u32, f32, f64):
    t = cuda.threadIdx.x
    a, b, c, d, e = f32[t], i32[t], i8[t], 0, i8[t]
    d = ((b if f32[t] <= a else float32(0.7)) + float32(float32(3)))
    if e > e and not c < d or float32(0.7) > b:
        e += ((b if t & 3 else c) + f32[t])
        for _ in range(t % 3):
            if t & 3:
                if t & 3:
                    break
                d, a = a, d
            else:
                if a > e:
                    break
                if a != c:
                    break
        d -= ((c - d) + (f32[t] + d))
    c = min(f32[t], (3 - int8(2)))
    b = ((3 + f32[t]) + (c - c))
    if f32[t] != a or t & 3:
        b, a = a, b
        for _ in range(3, 0, -1):
            d, c = c, d
            a = (e + (int8(2) + 3))
        d = ((c - a) + i8[t])
    else:
        for _ in range(t % 3):
            for _ in range(3, 0, -1):
                if b > a:
                    continue
                if t & 3:
                    break
            if c != d:
                a = ((d - d) + (c + f32[t]))
                a, d = d, a
        b = max(f32[t], (f32[t] - b))
        a, e = e, a
    out[t, 0], out[t, 1], out[t, 2], out[t, 3], out[t, 4] = a / int8(3), b / int8(3), c / int8(3), d / int8(3), e / int8(3)
# %% 51
@check
@cuda.jit
def kernel(out, i8, i32, u32, f32, f64):
    t = cuda.threadIdx.x
    a, b, c, d, e = f32[t], f32[t], 0, f32[t], f32[t]
    e = float32(0.7)
    b = float32((e - b))
    b -= float32((i32[t] - t))
    if t & 1:
        e = e
        c = ((3 + a) if t & 2 else (d + e))
    for _ in range(3, 0, -1):
        c = i8[t]
        if t & 2 and not u32[t] != a:
            break
    out[t, 0], out[t, 1], out[t, 2], out[t, 3], out[t, 4] = a / int8(3), b / int8(3), c / int8(3), d / int8(3), e / int8(3)
# %% 52
@check
@cuda.jit
def kernel(out, i8, i32, u32, f32, f64):
    t = cuda.threadIdx.x
    a, b, c, d, e = f32[t], i8[t], f32[t], f32[t], f32[t]
    d -= min((e + f32[t]), (e - f64[t]))
    c, a = a, c
    for _ in range(3, 0, -1):
        if c <= a and e != a:
            if b <= e:
                a += float32(e)
            b += max(t, (i32[t] and e))
            e += f32[t]
        for _ in range(t % 3):
            e = max((0.3 / int8(5)), (b / int8(5)))
            b -= max((0.3 - e), (c - float32(3)))
        for _ in range(2):
            d -= ((t - t) or (t - 3))
            for _ in range(3, 0, -1):
                c, a = a, c
            if t & 1:
                if t & 3:
                    break
            else:
                if t & 1:
                    continue
                if c != a:
                    continue
                if i32[t] != d:
                    break
        else:
            if d <= c:
                continue
            if f32[t] > a:
                break
            if t & 1:
                continue
    e, b = b, e
    a, b = b, a
    out[t, 0], out[t, 1], out[t, 2], out[t, 3], out[t, 4] = a / int8(3), b / int8(3), c / int8(3), d / int8(3), e / int8(3)
# %% 53
@check
@cuda.jit
def kernel(out, i8, i32, u32, f32, f64):
    t = cuda.threadIdx.x
    a, b, c, d, e = i8[t], i32[t], float32(1), f32[t], 0
    if t & 3:
        a -= ((c and int8(2)) - (float32(0.7) % 7))
        b += (float32(float32(3)) + (float32(3) if t & 2 else 0.3))
    b += ((c + f64[t]) // 7)
    b += (a - f32[t])
    c += ((b + f32[t]) / 3)
    for _ in range(3, 0, -1):
        if d != a:
            continue
        b = ((u32[t] - a) + (int8(2) / 3))
    out[t, 0], out[t, 1], out[t, 2], out[t, 3], out[t, 4] = a / int8(3), b / int8(3), c / int8(3), d / int8(3), e / int8(3)
# %% 54
@check
@cuda.jit
def kernel(out, i8, i32, u32, f32, f64):
    t = cuda.threadIdx.x
    a, b, c, d, e = i32[t], f32[t], i8[t], f32[t], f32[t]
    b, a = a, b
    d, b = b, d
    d = a
    for _ in range(3, 0, -1):
        c -= d
        if t & 1:
            a, e = e, a
        else:
            for _ in range(t % 3):
                d -= ((float32(3) - i8[t]) - a)
                e += float32(3)
            if t & 1 or t & 2:
                if t & 1:
                    break
                if e < e and not t & 3:
                    continue
            for _ in range(t % 3):
                b = t
        c = ((0.3 + f32[t]) + (f64[t] + e))
    for _ in range(3, 0, -1):
        for _ in range(3, 0, -1):
            for _ in range(2):
                b = min((f32[t] % 7), -(c))
        if f32[t] <= b:
            b = ((0.3 % int8(-5)) - (u32[t] + f64[t]))
            for _ in range(2):
                if t & 2 or t & 3:
                    break
                if c > d:
                    continue
                c = ((-2 + float32(3)) if t & 3 and not i32[t] <= e else (d % 7))
            b -= max((3 + d), (c and f32[t]))
    out[t, 0], out[t, 1], out[t, 2], out[t, 3], out[t, 4] = a / int8(3), b / int8(3), c / int8(3), d / int8(3), e / int8(3)
# %% 55
@check
@cuda.jit
def kernel(out, i8, i32, u32, f32, f64):
    t = cuda.threadIdx.x
    a, b, c, d, e = i8[t], f32[t], f32[t], i8[t], i32[t]
    for _ in range(3, 0, -1):
        for _ in range(2):
            a = b
        if t & 2:
            continue
        if t & 3:
            if d != b and not t & 2:
                b, d = d, b
                c = float32((i8[t] - u32[t]))
            for _ in range(t % 3):
                a, c = c, a
            else:
                if f64[t] != b:
                    continue
                if e < a:
                    continue
                if c > d:
                    break
    if f32[t] != d:
        for _ in range(3, 0, -1):
            e, c = c, e
            for _ in range(3, 0, -1):
                e, b = b, e
                if t & 2:
                    break
        d, c = c, d
        d, b = b, d
    for _ in range(2):
        d = (-(float32(0.7)) + (0.3 - e))
    if c != c:
        if e < c:
            a = ((i32[t] - b) // float32(3))
        else:
            b, d = d, b
            d, c = c, d
        b = (abs(a) // 7)
    b, a = a, b
    out[t, 0], out[t, 1], out[t, 2], out[t, 3], out[t, 4] = a / int8(3), b / int8(3), c / int8(3), d / int8(3), e / int8(3)
# %% 56
@check
@cuda.jit
def kernel(out, i8, i32, u32, f32, f64):
    t = cuda.threadIdx.x
    a, b, c, d, e = i32[t], i8[t], 0, float32(1), i32[t]
    if c > a:
        c -= a
    for _ in range(2):
        if t & 3:
            if f32[t] <= d:
                a -= (c - (f32[t] - f32[t]))
                d = f32[t]
                if t & 2:
                    break
        else:
            for _ in range(t % 3):
                if t & 3:
                    continue
                if float32(3) != e:
                    continue
                e = float32(abs(u32[t]))
            e += (f32[t] + (i32[t] if -2 > d else a))
            for _ in range(t % 3):
                b += ((i8[t] - d) - (b - f32[t]))
            else:
                a = ((3 - d) + (e % float32(3)))
                b += ((b or f32[t]) if i32[t] > a else (e + 3))
        c, e = e, c
        for _ in range(3, 0, -1):
            for _ in range(2):
                b += ((a or float32(3)) or (a or c))
                e = (abs(c) % int8(-5))
            b = ((f64[t] + c) / int8(5))
            for _ in range(3, 0, -1):
                if c < c:
                    break
    else:
        d = ((c % int8(-5)) if a != e else (float32(0.7) - c))
        e = -2
    d, a = a, d
    b = ((f32[t] + d) - float32(b))
    if t & 2:
        c, d = d, c
    else:
        b = ((c / int8(5)) + b)
    out[t, 0], out[t, 1], out[t, 2], out[t, 3], out[t, 4] = a / int8(3), b / int8(3), c / int8(3), d / int8(3), e / int8(3)
# %% 57
@check
@cuda.jit
def kernel(out, i8, i32, u32, f32, f64):
    t = cuda.threadIdx.x
    a, b, c, d, e = f32[t], f32[t], i32[t], i8[t], float32(1)
    if d > b:
        if t & 1 and f32[t] > b:
            c = int8(2)
            c = max(c, -(3))
        else:
            for _ in range(3, 0, -1):
                c, e = e, c
                d = (abs(a) + (t / int8(5)))
                a += (float32(c) - (b - c))
            for _ in range(3, 0, -1):
                if a < d or t & 1:
                    continue
                d -= i32[t]
    b = ((i32[t] - d) - (b + c))
    a += max((3 - e), (c // 7))
    for _ in range(2):
        d = f32[t]
    e = 0.3
    out[t, 0], out[t, 1], out[t, 2], out[t, 3], out[t, 4] = a / int8(3), b / int8(3), c / int8(3), d / int8(3), e / int8(3)
# %% 58
@check
@cuda.jit
def kernel(out, i8, i32, u32, f32, f64):
    t = cuda.threadIdx.x
    a, b, c, d, e = float32(1), f32[t], i32[t], 0, i8[t]
    if t & 2:
        a += (min(i8[t], c) - c)
        d += max((i32[t] + 3), (d - i32[t]))
        if t & 2:
            c -= (float32(0.7) - min(b, d))
        else:
            b += f32[t]
    else:
        c, e = e, c
    d, c = c, d
    c += (min(b, e) - (f64[t] - e))
    for _ in range(t % 3):
        if b <= d or t & 3:
            for _ in range(2):
                b = (d + (f32[t] or e))
                if t & 3:
                    continue
            if t & 2 and t & 2:
                if t & 2:
                    continue
            else:
                if 3 != c and not t & 3:
                    continue
        c += c
        for _ in range(t % 3):
            c, a = a, c
            e, c = c, e
            if t & 2 and t & 3:
                if t & 1:
                    break
                e -= ((i32[t] % int8(-5)) if t & 3 else (3 + -2))
                if c != c:
                    continue
            else:
                if t & 3:
                    break
        else:
            if t & 1 and t & 2:
                continue
            if b < d:
                continue
    if t & 2 and t & 3:
        d = (a or (a if f64[t] < e else b))
        e += ((f32[t] + i8[t]) / float32(7))
    out[t, 0], out[t, 1], out[t, 2], out[t, 3], out[t, 4] = a / int8(3), b / int8(3), c / int8(3), d / int8(3), e / int8(3)
# %% 59
@check
@cuda.jit
def kernel(out, i8, i32, u32, f32, f64):
    t = cuda.threadIdx.x
    a, b, c, d, e = float32(1), float32(1), float32(1), float32(1), float32(1)
    b -= ((b % 7) - (f32[t] + b))
    for _ in range(2):
        if t & 3:
            e = ((float32(3) or c) if i32[t] < d else (0.3 - f32[t]))
            for _ in range(3, 0, -1):
                a, b = b, a
            a, e = e, a
        else:
            d = (0.3 - e)
            if t & 3:
                if e < e:
                    continue
            else:
                if f64[t] <= d or f64[t] <= c:
                    continue
                e = (a - float32(b))
                if b != c:
                    break
            if t & 1:
                a += ((0.3 / 3) - e)
                if f32[t] < c:
                    continue
                a, b = b, a
            else:
                if b <= a:
                    break
    for _ in range(3, 0, -1):
        if t & 3:
            if t & 1:
                if t & 3:
                    continue
                if t & 2:
                    continue
            else:
                e -= ((-2 - b) + (e + d))
            d = c
            if t & 3:
                continue
        else:
            c += -(c)
            for _ in range(3, 0, -1):
                c, d = d, c
        d += min(max(a, f32[t]), (float32(0.7) - e))
    a = (b or (b or a))
    for _ in range(t % 3):
        if t & 1:
            c = ((e + i8[t]) or f32[t])
        else:
            a = (d - d)
            if t & 2 and not 3 <= c:
                c = f32[t]
                e = max(float32(i32[t]), (-2 / int8(5)))
            else:
                a, e = e, a
        e, d = d, e
        a = (b - (c + a))
    else:
        d, b = b, d
        a, b = b, a
    out[t, 0], out[t, 1], out[t, 2], out[t, 3], out[t, 4] = a / int8(3), b / int8(3), c / int8(3), d / int8(3), e / int8(3)
