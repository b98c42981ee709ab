"""Statements, arrays, intrinsics and the host's side, one point at a time."""
import math
from collections import namedtuple

import numba
import numpy as np
from numba import cuda, float32, float64, int8, int32, int64, uint32, uint64

FULL = 0xFFFFFFFF


def show(*args, threads=4, size=4, dtype=np.float64, **options):
    """Launches a function as a kernel, and prints its first argument."""
    def launch(function):
        out = np.zeros(size, dtype)
        cuda.jit(function, **options)[1, threads](out, *args)
        print(out.tolist())
    return launch


THIRDS = np.arange(1, 5, dtype=np.float32) / 3
GRID = np.arange(24, dtype=np.int32).reshape(4, 6)

# %% a variable changes type in straight code
@show(THIRDS)
def kernel(out, x):
    t = cuda.threadIdx.x
    v = 0.5
    v = x[t]
    out[t] = v / float32(7)
# %% an accumulator that starts as an integer
@show(THIRDS)
def kernel(out, x):
    total = 0
    for v in x:
        total += v
    out[0] = total
    single = float32(0)
    for v in x:
        single += v
    out[1] = single
    out[2] = sum(x)
# %% a constant condition is pruned
FLAG, MODE = False, 2
@show(THIRDS)
def kernel(out, x):
    a = b = c = d = x[0]
    if FLAG:
        a = 0.5
    if MODE == 1:
        b = 0.5
    if MODE + 1 == 1:
        c = 0.5
    if x.ndim == 2:
        d = 0.5
    out[0], out[1], out[2], out[3] = a / float32(7), b / float32(7), c / float32(7), d / float32(7)
# %% a constant argument of a device function is not pruned
@cuda.jit(device=True)
def pick(v, wide):
    if wide:
        return 0.5
    return v
@show(THIRDS)
def kernel(out, x):
    out[0] = pick(x[0], False) / float32(7)
# %% a string picks a branch
KIND = "max"
@show()
def kernel(out):
    out[0] = 1 if KIND == "max" else 2
# %% a variable is read above its assignment
@show(THIRDS)
def kernel(out, x):
    for i in range(4):
        if i == 0 or x[i] > best:
            best = x[i]
        if i > 0:
            out[i] = previous
        previous = best
# %% loops with else, and their variable afterwards
@show()
def kernel(out):
    t = cuda.threadIdx.x
    i = -1
    for i in range(t):
        if i == 2:
            break
        i += 10
    else:
        out[t] += 100
    n = t
    while n > 1:
        n -= 2
    else:
        out[t] += 1000 * n
    out[t] += i
# %% a range of unknown direction
@show(size=4, dtype=np.int64)
def kernel(out):
    t = cuda.threadIdx.x
    for i in range(5, 5 + 7 * (2 * t - 3), 2 * t - 3):
        out[t] = out[t] * 3 + i
# %% the type of a range's variable
@show(np.array([2], np.uint32), threads=1)
def kernel(out, n):
    for i in range(n[0]):
        out[0] = i - n[0]
    for i in range(int32(2)):
        out[1] = ~i
# %% a range of floats
@show(threads=1)
def kernel(out):
    for i in range(math.ceil(5 / 2)):
        out[i] = i + 1
# %% a float index
@show()
def kernel(out):
    out[cuda.threadIdx.x / 1] = 1
# %% a bool index
@show()
def kernel(out):
    out[cuda.threadIdx.x > 1] = 1
# %% a step of zero
@show()
def kernel(out):
    t = cuda.threadIdx.x
    for i in range(0, 3, t):
        out[t] += 1
    out[t] += 10
# %% a failed assertion
@show()
def kernel(out):
    t = cuda.threadIdx.x
    out[t] = 1
    assert t != 1, "one"
    if t == 2:
        raise ValueError("two")
    out[t] = 2
# %% a failed assertion with debug
@show(debug=True, opt=False)
def kernel(out):
    assert cuda.threadIdx.x != 1, "one"
# %% division by zero with debug
@show(debug=True, opt=False)
def kernel(out):
    out[0] = 1 // cuda.threadIdx.x
# %% enumerate and zip
@show(THIRDS, GRID, threads=1)
def kernel(out, x, grid):
    for i, (a, b) in enumerate(zip(x, grid[1]), 1):
        out[i - 1] = i + b
    for dx, dy in ((0, 1), (2, 3)):
        out[dx] += 100 * dy
    for row in grid:
        out[3] += row[-1]
# %% slices
@show(GRID, size=(4, 6), dtype=np.int64)
def kernel(out, grid):
    t = cuda.threadIdx.x
    row = grid[t]
    out[t, 0] = row[t:][0] + 100 * len(row[t + 4:99])
    out[t, 1] = row[::-1][t] + 100 * len(row[4:t:-2])
    out[t, 2] = grid[:, t][-1] + 100 * grid[1:, ::2].size
    out[t, 3] = grid.T[t + 1, 2] + 100 * len(row[-t - 5:-1])
    out[t, 4] = grid[..., 1][t] + grid[(t, 2)]
    out[t, 5] = grid.strides[0] + grid.itemsize + grid.nbytes + grid.ndim
# %% a slice is filled
@show(size=(4, 3))
def kernel(out):
    t = cuda.threadIdx.x
    out[t, 1:] = t + 1
# %% a row is copied
@show(GRID, size=(4, 6))
def kernel(out, grid):
    t = cuda.threadIdx.x
    out[t] = grid[3 - t]
# %% a row takes a tuple
@show(size=(4, 3))
def kernel(out):
    t = cuda.threadIdx.x
    out[t, :] = t, 2, 3
# %% a row is unpacked
@show(GRID[:, :2].copy())
def kernel(out, pairs):
    a, b = pairs[cuda.threadIdx.x]
    out[cuda.threadIdx.x] = a * b
# %% reshape
@show(GRID)
def kernel(out, grid):
    out[cuda.threadIdx.x] = grid.reshape(2, -1)[1, cuda.threadIdx.x]
# %% ravel
@show(GRID)
def kernel(out, grid):
    out[cuda.threadIdx.x] = grid.ravel()[7]
# %% view
@show(GRID)
def kernel(out, grid):
    out[cuda.threadIdx.x] = grid[1].view(int64)[1] + grid.view(np.uint8)[1, 4]
# %% view as vectors
@show(THIRDS)
def kernel(out, x):
    out[0] = x.view(cuda.float32x4)[0].w
# %% fill
@show(threads=1)
def kernel(out):
    out.fill(3)
# %% the sum method
@show(THIRDS, GRID)
def kernel(out, x, grid):
    out[0] = x.sum()
    out[1] = np.sum(grid)
# %% the max method
@show(THIRDS, GRID)
def kernel(out, x, grid):
    out[0] = x.max()
    out[1] = grid.min()
# %% max of an array
@show(THIRDS)
def kernel(out, x):
    out[0] = max(x)
# %% in an array
@show(GRID)
def kernel(out, grid):
    out[cuda.threadIdx.x] = 2 * cuda.threadIdx.x in grid[0]
# %% whole arrays are added
@show(THIRDS)
def kernel(out, x):
    out[:] = x + x
# %% arrays swap roles
@show()
def kernel(out):
    t = cuda.threadIdx.x
    src, dst = cuda.shared.array(4, float64), cuda.shared.array(4, float64)
    src[t] = t
    for _ in range(3):
        cuda.syncthreads()
        dst[t] = src[t] + src[t - 1]
        src, dst = dst, src
    either = src if t & 1 else out
    out[t] = either[t] + 1
# %% dynamic shared memory is sliced and viewed
@cuda.jit
def kernel(out):
    pool = cuda.shared.array(0, float32)
    same = cuda.shared.array(0, int32)
    a, b = pool[:4], same[4:]
    t = cuda.threadIdx.x
    a[t], b[t] = 1.5, t
    cuda.syncthreads()
    out[t] = same[0] + b[3 - t] + pool.size * 1000 + len(b) / 8
out = np.zeros(4)
kernel[1, 4, 0, 42](out)
print(out.tolist())
# %% a computed shape
N = 4
@show()
def kernel(out):
    out[0] = cuda.shared.array((N, N + 1), float32).size
# %% a shape in a local variable
SHAPE = (2, 3)
@show()
def kernel(out):
    n = 5
    out[0] = cuda.shared.array(n, out.dtype).size + cuda.local.array(SHAPE, np.int16).size
# %% a shape that is a NumPy integer
N = np.int32(4)
@show()
def kernel(out):
    out[0] = cuda.shared.array(N, "float32").size
# %% Python's float as a dtype
@show()
def kernel(out):
    out[0] = cuda.local.array(2, float).size
# %% a device function's shared array is one array
@cuda.jit(device=True)
def swap(v):
    cell = cuda.shared.array(1, int64)
    if v == 1:
        cell[0] = 0
    old = cell[0]
    cell[0] = v
    return old
@show(threads=1)
def kernel(out):
    out[0], out[1] = swap(cuda.grid(1) + 1), swap(cuda.grid(1) + 2)
# %% vectors
@show()
def kernel(out):
    t = cuda.threadIdx.x
    cells = cuda.shared.array(4, cuda.float32x4)
    cells[t] = cuda.float32x4(cuda.float32x2(t, 0.1), 2, 3)
    cuda.syncthreads()
    v = cells[3 - t]
    out[t] = v.x + v.y + v.w + cuda.int2(1.9, 2).x
# %% a vector is made
@show()
def kernel(out):
    v = cuda.float32x4(cuda.float32x2(1, 0.1), 2, 3)
    out[0] = v.x + v.y + v.w + cuda.int2(1, 2).y
# %% a vector's component is assigned
@show()
def kernel(out):
    v = cuda.float32x2(1, 2)
    v.x = 5
    out[0] = v.x
# %% globals are frozen for each signature
SCALE, TABLE = 2, np.array([1, 2, 3, 4])
@cuda.jit
def kernel(out, n):
    out[0] = SCALE * TABLE[1] + n
for n, dtype in ((0, np.int64), (-5, np.int64), (2**40, np.int64), (0, np.int32)):
    out = np.zeros(1, dtype)
    kernel[1, 1](out, n)
    print(out)
    SCALE += 1
    TABLE[1] += 10
# %% a global array is assigned
TABLE = np.zeros(4)
@show()
def kernel(out):
    TABLE[0] = 1
# %% a global device array
TABLE = cuda.to_device(np.arange(4))
@show()
def kernel(out):
    out[0] = TABLE[2]
# %% a global list
TABLE = [1, 2]
@show()
def kernel(out):
    out[0] = TABLE[1]
# %% a large global array
TABLE = np.arange(10000.0)
@show()
def kernel(out):
    out[cuda.threadIdx.x] = TABLE[cuda.threadIdx.x * 3000]
# %% named tuples and tuple arguments
Point = namedtuple("Point", "x y")
ORIGIN = Point(1, 2.5)
@show(Point(3, 4), (THIRDS, 2), threads=1)
def kernel(out, p, pair):
    q = Point(y=p.x, x=ORIGIN.y)
    out[0], out[1], out[2] = q.x, q[1], pair[0][pair[1]]
# %% scalar arguments
@show(True, np.int8(-3), np.float32(0.1), 2**63, 1 + 2j, None, size=5, threads=1)
def kernel(out, flag, small, single, big, z, nothing):
    out[0], out[1], out[2], out[3] = flag, small * single, big, z.imag
    if nothing is None:
        out[4] = 1
    else:
        out[4] = nothing[0]
# %% inner functions
@show(THIRDS)
def kernel(out, x):
    t = cuda.threadIdx.x
    def at(i, scale=2):
        return x[i] * scale + t
    twice = lambda v: v + v
    out[t] = twice(at(t))
# %% keywords, defaults and stars
@cuda.jit(device=True)
def weigh(a, b=10, c=100):
    return a + 2 * b + 3 * c
@cuda.jit(device=True)
def count(*items):
    return len(items)
@show(threads=1)
def kernel(out):
    out[0], out[1], out[2], out[3] = weigh(1), weigh(1, c=2), weigh(*(1, 2, 3)), count(1, 2.0)
# %% a function that may return None
@cuda.jit(device=True)
def sign(v):
    if v > 1:
        return 1
    elif v < 1:
        return -0.5
@show()
def kernel(out):
    t = cuda.threadIdx.x
    out[t] = 7
    out[t] = sign(t) + 1
# %% a plain function is called
def double(v):
    return 2 * v
@show()
def kernel(out):
    out[0] = double(2)
# %% njit functions and kernels are called
@numba.njit
def double(v):
    return 2 * v
@cuda.jit
def put(out, v):
    out[1] = v
@show()
def kernel(out):
    put(out, double(2))
print(double(4))
# %% recursion
@cuda.jit("int64(int64)", device=True)
def factorial(n):
    return 1 if n < 2 else n * factorial(n - 1)
@show()
def kernel(out):
    out[0] = factorial(5)
# %% a function as an argument
@cuda.jit(device=True)
def double(v):
    return 2 * v
@show(double)
def kernel(out, f):
    out[0] = f(2)
# %% the signature of a device function
@cuda.jit("int32(float32, int8)", device=True)
def scale(v, n):
    return v * n
@show()
def kernel(out):
    out[0] = scale(0.1, 100)
    out[1] = scale(1.5, 300)
# %% the signature of a kernel
@cuda.jit(numba.void(float64[:], int32, float32))
def kernel(out, n, x):
    out[0], out[1] = n, x
out = np.zeros(2)
kernel[1, 1](out, 7.9, 0.1)
print(out.tolist())
# %% an array that does not fit the signature
@cuda.jit("void(float32[:])")
def kernel(out):
    out[0] = 1
out = np.zeros(2)
kernel[1, 1](out)
print(out.tolist())
# %% a kernel returns a value
@show()
def kernel(out):
    return 1
# %% one host array twice
@cuda.jit
def double(out, x):
    out[cuda.threadIdx.x] = 2 * x[cuda.threadIdx.x]
@cuda.jit
def double_last(x, out):
    out[cuda.threadIdx.x] = 2 * x[cuda.threadIdx.x]
for kernel in (double, double_last):
    a = np.arange(4)
    kernel[1, 4](a, a)
    print(a)
a = np.arange(1, 7)
double[1, 4](a[:4], a[2:])
print(a)
d = cuda.to_device(np.arange(4))
double[1, 4](d, d)
print(d.copy_to_host())
# %% strided device arguments
d = cuda.to_device(GRID)
@show(d[1:, ::2], d[:, 3], cuda.to_device(GRID.T), np.asfortranarray(GRID), threads=1)
def kernel(out, a, b, c, f):
    out[0], out[1], out[2], out[3] = a[2, 1], b[2], c[4, 1], f[1, 4] + f.strides[1]
# %% a strided host argument
@show(GRID[:, ::2])
def kernel(out, a):
    out[0] = a[2, 1]
# %% device arrays
d = cuda.to_device(GRID)
d[1, 2] = -1
d[2] = np.arange(6, dtype=np.int32)
d[3, 1:3] = 7
print(d.copy_to_host(), d[0, 1], d[1].copy_to_host(), d.shape, d.strides, d.dtype, d.size, d.ndim, d.nbytes, len(d))
print(d.reshape(2, 12).shape, d.ravel().shape, d.T.copy_to_host()[1], d.is_c_contiguous(), d[:, 1].is_c_contiguous())
e = cuda.device_array_like(d)
e.copy_to_device(d)
host = np.zeros_like(GRID)
print(e.copy_to_host(host) is host, host[1], np.asarray(e)[3], cuda.device_array(3).dtype, cuda.to_device([1, 2]).dtype)
# %% a copy of another dtype
cuda.to_device(GRID).copy_to_host(np.zeros((4, 6)))
# %% forall
@cuda.jit
def kernel(out):
    out[0], out[1] = cuda.blockDim.x, cuda.gridDim.x
out = np.zeros(2, np.int32)
kernel.forall(5000)(out)
print(out)
kernel.forall(5000, 128)(out)
print(out)
# %% reduce
total = cuda.reduce(lambda a, b: a + b)
x = (np.arange(20000) % 97 / 7).astype(np.float32)
print([float(total(x[:n])) for n in (0, 1, 31, 64, 100, 128, 1000, 20000)], total(np.arange(10), init=5), total(x, size=3))
# %% vectorize
@numba.vectorize(["float32(float32, float32)", "int32(int32, int32)"], target="cuda")
def add(a, b):
    return a + 2 * b
print(add(THIRDS, THIRDS), add(GRID, GRID)[1], add(THIRDS, 1), add(cuda.to_device(THIRDS), THIRDS).copy_to_host().dtype)
# %% vectorize with another dtype
@numba.vectorize(["float32(float32)"], target="cuda")
def same(a):
    return a
print(same(np.arange(3.0)))
# %% random numbers
from numba.cuda.random import create_xoroshiro128p_states, xoroshiro128p_uniform_float32, xoroshiro128p_uniform_float64
from numba.cuda.random import xoroshiro128p_normal_float32, xoroshiro128p_normal_float64
states = create_xoroshiro128p_states(4, seed=1, subsequence_start=2)
@show(states, size=(4, 4))
def kernel(out, states):
    t = cuda.threadIdx.x
    out[t, 0] = xoroshiro128p_uniform_float32(states, t)
    out[t, 1] = xoroshiro128p_uniform_float64(states, t)
    out[t, 2] = round(xoroshiro128p_normal_float32(states, t) * 1000)
    out[t, 3] = round(xoroshiro128p_normal_float64(states, t) * 1e4)
# %% print
@cuda.jit
def kernel(x):
    print(x[0], -1, uint64(2**63), x[0] > 0, "50%", (1, 2.5), (3,), 1e20, math.inf, -math.inf, math.nan, cuda.blockDim)
    print()
kernel[1, 1](THIRDS)
cuda.synchronize()
# %% print of an f-string
@cuda.jit
def kernel():
    print(f"{cuda.grid(1)}")
kernel[1, 1]()
cuda.synchronize()
# %% integer atomics
@cuda.jit
def kernel(a):
    t = cuda.threadIdx.x
    cuda.atomic.add(a, 0, t + 0.9)
    cuda.atomic.sub(a, 1, t)
    cuda.atomic.max(a, 2, t - 2)
    cuda.atomic.min(a, 3, t - 2)
    cuda.atomic.and_(a, 4, ~(1 << t))
    cuda.atomic.or_(a, 5, 16 << t)
    cuda.atomic.xor(a, 6, t + 1)
    cuda.atomic.exch(a, 7, 9)
    cuda.atomic.cas(a, -1, 21, 5)
for dtype in (np.int32, np.uint32, np.int64, np.uint64):
    a = np.full(9, 21, dtype)
    kernel[1, 4](a)
    print(a.tolist())
# %% inc and dec
@cuda.jit
def kernel(a):
    cuda.atomic.inc(a, (0, 0), 2)
    cuda.atomic.dec(a, (0, 1), 2)
for dtype in (np.uint32, np.uint64):
    a = np.zeros((1, 2), dtype)
    kernel[1, 7](a)
    print(a)
# %% float atomics
@cuda.jit
def kernel(a, old, v):
    t = cuda.threadIdx.x
    old[0, t] = cuda.atomic.max(a, (0, t), v[t])
    old[1, t] = cuda.atomic.min(a, (1, t), v[t])
    old[2, t] = cuda.atomic.nanmax(a, (2, t), v[t])
    old[3, t] = cuda.atomic.nanmin(a, (3, t), v[t])
    old[4, t] = cuda.atomic.sub(a, (4, t), v[t])
for dtype in (np.float32, np.float64):
    a = np.array([[1, 1, np.nan, 1]] * 5, dtype)
    old = np.zeros_like(a)
    kernel[1, 4](a, old, np.array([2, -2, 3, np.nan], dtype))
    print(a.tolist(), old.tolist())
# %% exch of a float
@show()
def kernel(out):
    cuda.atomic.exch(out, 0, 1.5)
# %% an atomic on bytes
@show(dtype=np.uint8)
def kernel(out):
    cuda.atomic.add(out, 0, 1)
# %% an atomic with a float index
@show()
def kernel(out):
    cuda.atomic.add(out, cuda.threadIdx.x / 2, 1)
# %% votes and matches
@show(threads=32, size=8, dtype=np.int64)
def kernel(out):
    t = cuda.laneid
    ballot = cuda.ballot_sync(FULL, t & 1)
    same = cuda.match_any_sync(FULL, t // 20)
    mask, agreed = cuda.match_all_sync(FULL, 1.5)
    equal = cuda.eq_sync(FULL, t > 99)
    wide = cuda.shfl_xor_sync(FULL, t * 2**33 + 1, 3) + cuda.shfl_sync(FULL, t / 2, 34)
    active, below = cuda.activemask(), cuda.lanemask_lt()
    if t == 31:
        out[0], out[1], out[2], out[3], out[4], out[5], out[6], out[7] = ballot, same, mask, agreed, equal, wide, active, below
# %% a shuffle of a uint32
@show(threads=32)
def kernel(out):
    out[0] = cuda.shfl_sync(FULL, uint32(FULL), 0)
# %% a shuffle of a bool
@show(threads=32)
def kernel(out):
    out[0] = cuda.shfl_sync(FULL, cuda.laneid > 0, 1)
# %% counting barriers
@show()
def kernel(out):
    t = cuda.threadIdx.x
    out[t] = cuda.syncthreads_count(t) + 10 * cuda.syncthreads_and(t) + 100 * cuda.syncthreads_or(t * 5) + cuda.syncthreads_or(t << 32)
# %% a counting barrier with a bool
@show()
def kernel(out):
    out[0] = cuda.syncthreads_count(cuda.threadIdx.x > 0)
# %% grid sync
@cuda.jit
def kernel(a, out):
    i = cuda.grid(1)
    a[i] = i
    cuda.cg.this_grid().sync()
    out[i] = a[-1 - i]
out = np.zeros(8, np.int32)
kernel[4, 2](np.zeros(8, np.int32), out)
print(out)
# %% cache hints
@show(GRID[0])
def kernel(out, x):
    t = cuda.threadIdx.x
    cuda.stcg(out, t, float64(cuda.ldca(x, t) + cuda.ldcg(x, 1) + cuda.ldcs(x, 2) + cuda.ldlu(x, 3) + cuda.ldcv(x, 4)))
# %% libdevice
from numba.cuda import libdevice
@show(threads=1)
def kernel(out):
    out[0], out[1], out[2] = libdevice.rsqrt(4.0), libdevice.fmaxf(0.1, 0), libdevice.rint(2.5)
# %% the device
d = cuda.get_current_device()
print(d.compute_capability, d.WARP_SIZE, d.MAX_THREADS_PER_BLOCK, d.MULTIPROCESSOR_COUNT, d.MAX_SHARED_MEMORY_PER_BLOCK,
      d.MAX_BLOCK_DIM_Z, d.MAX_GRID_DIM_X, d.MAX_REGISTERS_PER_BLOCK, type(d.name), d.id, cuda.is_available())
# %% types on the host
print(float32, float32[:, ::1], numba.void(float32[:], int32), numba.typeof(GRID), repr(float32(0.5)), repr(int8(3)), numba.typeof(1))
# %% which constants in variables are pruned
OPTIONS = (0, 1)
@show(THIRDS, size=6)
def kernel(out, x):
    a = b = c = d = e = f = x[0]
    once = 0
    again = x[1]
    again = 0
    first, _ = 0, 1
    swapped, _ = 0, x[1]
    if once:
        a = 0.5
    if again == 1:
        b = 0.5
    if first:
        c = 0.5
    if swapped > 0:
        d = 0.5
    if OPTIONS[0]:
        e = 0.5
    if x[0] > 9 and once:
        f = 0.5
    for i, v in enumerate((float64(a / int8(7)), float64(b / int8(7)), float64(c / int8(7)), float64(d / int8(7)), float64(e / int8(7)), float64(f / int8(7)))):
        out[i] = v
# %% a shape that is a device function's argument
@cuda.jit(device=True)
def size(n, dtype):
    return cuda.local.array(n, dtype).size
@show()
def kernel(out):
    out[0] = size(3, float32)
# %% a shape from a tuple
SHAPE = (2, 3)
@show()
def kernel(out):
    rows, columns = SHAPE
    out[0] = cuda.shared.array((SHAPE[1], SHAPE[0]), float32).size
# %% a variable starts as None
@show(THIRDS, threads=1)
def kernel(out, x):
    last = None
    for i in range(4):
        if last is not None:
            out[i] = x[i] - last
        last = x[i]
# %% an optional argument
@cuda.jit(device=True)
def scaled(v, by=None):
    if by is None:
        return v
    return v * by
@show(THIRDS)
def kernel(out, x):
    out[0], out[1] = scaled(x[0]) / int8(7), scaled(x[0], 2)
# %% the walrus
@show()
def kernel(out):
    t: int = cuda.threadIdx.x
    if (square := t * t) > 2:
        out[t] = square
# %% a row takes a uniform tuple
@show(size=(4, 2))
def kernel(out):
    t = cuda.grid(1)
    out[t, :] = t, t + 1
# %% a view is returned
@cuda.jit(device=True)
def row(a, i):
    return a[i]
@show(GRID)
def kernel(out, grid):
    out[0] = row(grid, 2)[1]
# %% sums of small integers and bools
@show(np.full(4, 100, np.int8), np.array([True, False, True]))
def kernel(out, small, flags):
    out[0], out[1], out[2] = small.sum(), flags.sum(), sum(flags)
# %% arrays of bool and float16
@show(dtype=np.float16)
def kernel(out):
    t = cuda.threadIdx.x
    flags = cuda.shared.array(4, numba.boolean)
    flags[t] = t & 2
    cuda.syncthreads()
    out[t] = flags[3 - t] + 0.1
# %% a local array of complex numbers
@show()
def kernel(out):
    z = cuda.local.array(2, numba.complex64)
    z[0], z[1] = 0.1, 2j
    c = 0
    for i in range(2):
        c = c * c + z[i]
    out[0], out[1] = c.real, c.imag
# %% a multiply and an add fuse
@show(THIRDS)
def kernel(out, x):
    t = cuda.threadIdx.x
    out[t] = x[t] * float32(0.7) - x[0]
# %% an array with no axes
@show(np.array(2.5))
def kernel(out, x):
    out[0] = x[()]
# %% a new axis
@show(GRID)
def kernel(out, grid):
    out[0] = grid[None, 1].shape[0] + 10 * grid[:, None].ndim
# %% a kernel's default argument
@cuda.jit
def kernel(out, v=3):
    out[0] = v
out = np.zeros(1)
kernel[1, 1](out)
print(out)
# %% a kernel with a star
@show(1, 2.5)
def kernel(out, *rest):
    out[0] = rest[1]
# %% reversed
@show(threads=1)
def kernel(out):
    for i in reversed(range(4)):
        out[0] = out[0] * 10 + i
# %% a loop over a list
@show(threads=1)
def kernel(out):
    for d in [-1, 0, 2]:
        out[0] = out[0] * 10 + d
# %% flat and ndenumerate
@show(GRID, threads=1)
def kernel(out, grid):
    for v in grid.flat:
        out[0] += v
# %% ndindex
@show(GRID, threads=1)
def kernel(out, grid):
    for i, j in np.ndindex(2, 2):
        out[0] += grid[i, j]
# %% iinfo and finfo
@show(THIRDS, threads=1)
def kernel(out, x):
    out[0], out[1], out[2] = np.iinfo(np.int32).max, np.finfo(np.float32).eps, np.finfo(x.dtype).max
# %% NumPy's constants and casts
@show(THIRDS, threads=1)
def kernel(out, x):
    out[0], out[1], out[2], out[3] = np.pi, -np.inf, np.float32(0.1) * x[0], x.dtype.type(0.1)
# %% the operator module
import operator
@show(threads=1)
def kernel(out):
    out[0] = operator.add(2, 3)
# %% literal_unroll
@show(threads=1)
def kernel(out):
    for v in numba.literal_unroll((1, 2.5)):
        out[0] += v
# %% try
@show(threads=1)
def kernel(out):
    try:
        out[0] = 1
    except Exception:
        out[0] = 2
# %% prange
@show(threads=1)
def kernel(out):
    for i in numba.prange(4):
        out[i] = i
# %% type as a cast
@show(THIRDS, threads=1)
def kernel(out, x):
    out[0] = type(x[0])(0.1)
# %% a ufunc with an output
@show(THIRDS, threads=1)
def kernel(out, x):
    np.maximum(x, x, out)
# %% print with keywords
@cuda.jit
def kernel():
    print(1, end="")
kernel[1, 1]()
cuda.synchronize()
# %% the order of prints
@cuda.jit
def kernel():
    print("a", cuda.threadIdx.x)
    print("b", cuda.threadIdx.x)
kernel[1, 3]()
cuda.synchronize()
# %% shifts past the width
@show(np.array([1, 64, 65, -1]), size=(4, 2), dtype=np.int64)
def kernel(out, n):
    t = cuda.threadIdx.x
    out[t, 0], out[t, 1] = 5 << n[t], -5 >> n[t]
# %% a hash that overflows
@show(np.array([1, 2, 3, 99]), dtype=np.int64)
def kernel(out, seeds):
    t = cuda.threadIdx.x
    h = seeds[t]
    for _ in range(5):
        h = h * 6364136223846793005 + 1442695040888963407
    out[t] = h % 1000
# %% the context's memory
free, total = cuda.current_context().get_memory_info()
print(free <= total)
# %% a device array's attributes
d = cuda.to_device(GRID)
print(d.alloc_size, d.flags["C_CONTIGUOUS"], type(d).__name__, [part.shape for part in cuda.to_device(THIRDS).split(3)])
# %% a mapped array
a = cuda.mapped_array(4, np.int32)
a[:] = 1
@cuda.jit
def kernel(out, x):
    out[cuda.threadIdx.x] = 2 * x[cuda.threadIdx.x]
kernel[1, 4](a, a)
cuda.synchronize()
print(a.tolist())
