"""Every operator on every pair of types."""
import numpy as np
from numba import cuda


def values(dtype, numbers):
    if dtype in ("float32", "float64"):
        return (np.array(numbers) * 1.1).astype(dtype)
    return np.array(numbers).astype(dtype)


def check(left, right):
    integers = "float" not in left + right

    @cuda.jit
    def operators(out, a, b):
        t = cuda.threadIdx.x
        x, y = a[t], b[t]
        out[0, t] = x + y
        out[1, t] = x - y
        out[2, t] = x * y
        out[3, t] = x // y
        out[4, t] = x % y
        out[5, t] = (x < y) + 2 * (x == y) + 4 * (x >= y)
        out[6, t] = x if t & 1 else y
        if integers:
            out[7, t] = (x & y) + (x | y) / 4
            out[8, t] = x ^ y
            if 0 <= y < 8:
                out[9, t] = x << y
                out[10, t] = x >> y
        out[11, t] = x / y

    out = np.zeros((12, 5))
    operators[1, 5](out, values(left, [-7, 100, 16777217, 0, 5]), values(right, [3, -9, 7, 0, 5]))
    print(*out.tolist())


# %% bool_ bool_
check("bool_", "bool_")
# %% bool_ int8
check("bool_", "int8")
# %% bool_ uint16
check("bool_", "uint16")
# %% bool_ int32
check("bool_", "int32")
# %% bool_ uint32
check("bool_", "uint32")
# %% bool_ int64
check("bool_", "int64")
# %% bool_ uint64
check("bool_", "uint64")
# %% bool_ float32
check("bool_", "float32")
# %% bool_ float64
check("bool_", "float64")
# %% int8 bool_
check("int8", "bool_")
# %% int8 int8
check("int8", "int8")
# %% int8 uint16
check("int8", "uint16")
# %% int8 int32
check("int8", "int32")
# %% int8 uint32
check("int8", "uint32")
# %% int8 int64
check("int8", "int64")
# %% int8 uint64
check("int8", "uint64")
# %% int8 float32
check("int8", "float32")
# %% int8 float64
check("int8", "float64")
# %% uint16 bool_
check("uint16", "bool_")
# %% uint16 int8
check("uint16", "int8")
# %% uint16 uint16
check("uint16", "uint16")
# %% uint16 int32
check("uint16", "int32")
# %% uint16 uint32
check("uint16", "uint32")
# %% uint16 int64
check("uint16", "int64")
# %% uint16 uint64
check("uint16", "uint64")
# %% uint16 float32
check("uint16", "float32")
# %% uint16 float64
check("uint16", "float64")
# %% int32 bool_
check("int32", "bool_")
# %% int32 int8
check("int32", "int8")
# %% int32 uint16
check("int32", "uint16")
# %% int32 int32
check("int32", "int32")
# %% int32 uint32
check("int32", "uint32")
# %% int32 int64
check("int32", "int64")
# %% int32 uint64
check("int32", "uint64")
# %% int32 float32
check("int32", "float32")
# %% int32 float64
check("int32", "float64")
# %% uint32 bool_
check("uint32", "bool_")
# %% uint32 int8
check("uint32", "int8")
# %% uint32 uint16
check("uint32", "uint16")
# %% uint32 int32
check("uint32", "int32")
# %% uint32 uint32
check("uint32", "uint32")
# %% uint32 int64
check("uint32", "int64")
# %% uint32 uint64
check("uint32", "uint64")
# %% uint32 float32
check("uint32", "float32")
# %% uint32 float64
check("uint32", "float64")
# %% int64 bool_
check("int64", "bool_")
# %% int64 int8
check("int64", "int8")
# %% int64 uint16
check("int64", "uint16")
# %% int64 int32
check("int64", "int32")
# %% int64 uint32
check("int64", "uint32")
# %% int64 int64
check("int64", "int64")
# %% int64 uint64
check("int64", "uint64")
# %% int64 float32
check("int64", "float32")
# %% int64 float64
check("int64", "float64")
# %% uint64 bool_
check("uint64", "bool_")
# %% uint64 int8
check("uint64", "int8")
# %% uint64 uint16
check("uint64", "uint16")
# %% uint64 int32
check("uint64", "int32")
# %% uint64 uint32
check("uint64", "uint32")
# %% uint64 int64
check("uint64", "int64")
# %% uint64 uint64
check("uint64", "uint64")
# %% uint64 float32
check("uint64", "float32")
# %% uint64 float64
check("uint64", "float64")
# %% float32 bool_
check("float32", "bool_")
# %% float32 int8
check("float32", "int8")
# %% float32 uint16
check("float32", "uint16")
# %% float32 int32
check("float32", "int32")
# %% float32 uint32
check("float32", "uint32")
# %% float32 int64
check("float32", "int64")
# %% float32 uint64
check("float32", "uint64")
# %% float32 float32
check("float32", "float32")
# %% float32 float64
check("float32", "float64")
# %% float64 bool_
check("float64", "bool_")
# %% float64 int8
check("float64", "int8")
# %% float64 uint16
check("float64", "uint16")
# %% float64 int32
check("float64", "int32")
# %% float64 uint32
check("float64", "uint32")
# %% float64 int64
check("float64", "int64")
# %% float64 uint64
check("float64", "uint64")
# %% float64 float32
check("float64", "float32")
# %% float64 float64
check("float64", "float64")
