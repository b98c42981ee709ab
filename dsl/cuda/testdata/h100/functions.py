"""Builtins, casts and math, over the edge values of several types."""
import math

import numpy as np
from numba import cuda, boolean, float32, float64, int8, int16, int32, int64, uint8, uint16, uint32, uint64

VALUES = {
    "bool": np.array([True, False]),
    "int8": np.array([-128, -3, 0, 127], np.int8),
    "uint8": np.array([0, 3, 255], np.uint8),
    "int32": np.array([-2**31, -3, 0, 1, 46341], np.int32),
    "uint32": np.array([0, 3, 2**32 - 1], np.uint32),
    "int64": np.array([-5, -1, 0, 3, 2**40 + 1], np.int64),
    "uint64": np.array([0, 3, 2**64 - 1], np.uint64),
    "float32": np.array([-2.5, -0.0, 0.3, 1.5, 300.75], np.float32),
    "float64": np.array([-2.5, -0.0, 0.3, 1.5, 300.75]),
    "float16": np.array([-2.5, 0.3, 30.75], np.float16),
    "huge32": np.array([-np.inf, -1e10, -70000, 70000, 3e9, 1e20, np.inf, np.nan], np.float32),
    "huge64": np.array([-np.inf, -1e10, -70000, 70000, 3e9, 1e20, np.inf, np.nan]),
}


def check(function, names, result=np.float64, digits=17):
    function = cuda.jit(function, device=True)

    @cuda.jit
    def apply(out, x):
        out[cuda.threadIdx.x] = function(x[cuda.threadIdx.x])

    for name in names.split():
        out = np.zeros(len(VALUES[name]), result)
        apply[1, len(out)](out, VALUES[name])
        print(name, *[f"{v:.{digits}g}" if isinstance(v, float) else v for v in out.tolist()])


# %% -x of int8
check(lambda x: -x, "int8 uint8 int32 uint32 int64 uint64 float32 float64")
# %% -x of bool
check(lambda x: -x, "bool")
# %% +x of int8
check(lambda x: +x, "int8 uint8 int32 uint32 int64 uint64 float32 float64")
# %% +x of bool
check(lambda x: +x, "bool")
# %% abs(x) of int8
check(lambda x: abs(x), "int8 uint8 int32 uint32 int64 uint64 float32 float64")
# %% abs(x) of bool
check(lambda x: abs(x), "bool")
# %% not x of int8
check(lambda x: not x, "int8 uint8 int32 uint32 int64 uint64 float32 float64")
# %% not x of bool
check(lambda x: not x, "bool")
# %% int(x) / int8(3) of int8
check(lambda x: int(x) / int8(3), "int8 uint8 int32 uint32 int64 uint64 float32 float64")
# %% int(x) / int8(3) of bool
check(lambda x: int(x) / int8(3), "bool")
# %% bool(x) of int8
check(lambda x: bool(x), "int8 uint8 int32 uint32 int64 uint64 float32 float64")
# %% bool(x) of bool
check(lambda x: bool(x), "bool")
# %% ~x of bool
check(lambda x: ~x, "bool int8 uint8 int32 uint32 int64 uint64")
# %% float(x) / int8(3) of int8
check(lambda x: float(x) / int8(3), "int8 int32 float32 float64")
# %% float(x) of bool
check(lambda x: float(x), "bool")
# %% int8(x) of int8
check(lambda x: int8(x), "int8 int32 uint64")
# %% store as int8
check(lambda x: x, "float32 float64 huge32 huge64", np.int8)
# %% uint8(x) of int8
check(lambda x: uint8(x), "int8 int32 uint64")
# %% store as uint8
check(lambda x: x, "float32 float64 huge32 huge64", np.uint8)
# %% int16(x) of int8
check(lambda x: int16(x), "int8 int32 uint64 float32 float64 huge32 huge64")
# %% store as int16
check(lambda x: x, "float32 float64 huge32 huge64", np.int16)
# %% uint16(x) of int8
check(lambda x: uint16(x), "int8 int32 uint64 float32 float64 huge32 huge64")
# %% store as uint16
check(lambda x: x, "float32 float64 huge32 huge64", np.uint16)
# %% int32(x) of int8
check(lambda x: int32(x), "int8 int32 uint64 float32 float64 huge32 huge64")
# %% store as int32
check(lambda x: x, "float32 float64 huge32 huge64", np.int32)
# %% uint32(x) of int8
check(lambda x: uint32(x), "int8 int32 uint64 float32 float64 huge32 huge64")
# %% store as uint32
check(lambda x: x, "float32 float64 huge32 huge64", np.uint32)
# %% int64(x) of int8
check(lambda x: int64(x), "int8 int32 uint64 float32 float64 huge32 huge64")
# %% store as int64
check(lambda x: x, "float32 float64 huge32 huge64", np.int64)
# %% uint64(x) of int8
check(lambda x: uint64(x), "int8 int32 uint64 float32 float64 huge32 huge64")
# %% store as uint64
check(lambda x: x, "float32 float64 huge32 huge64", np.uint64)
# %% boolean(x) of int32
check(lambda x: boolean(x), "int32 huge32")
# %% float32(x) of bool
check(lambda x: float32(x), "bool uint64 int64 float64")
# %% np.float16(x) of int32
check(lambda x: np.float16(x), "int32 float32 float64")
# %% x ** 2 of int8
check(lambda x: x ** 2, "int8 uint8 int64", np.int64)
# %% x ** 3 of int8
check(lambda x: x ** 3, "int8 uint8 int64", np.int64)
# %% x ** 0 of int8
check(lambda x: x ** 0, "int8 uint8 int64", np.int64)
# %% x ** -1 of int8
check(lambda x: x ** -1, "int8 uint8 int64", np.int64)
# %% x ** -2 of int8
check(lambda x: x ** -2, "int8 uint8 int64", np.int64)
# %% x ** (x & 3) of int8
check(lambda x: x ** (x & 3), "int8 uint8 int64", np.int64)
# %% 2 ** (x & 63) of int8
check(lambda x: 2 ** (x & 63), "int8 uint8 int64", np.int64)
# %% (x & 3) ** (x % 5 - 2) of int8
check(lambda x: (x & 3) ** (x % 5 - 2), "int8 uint8 int64", np.int64)
# %% 3 ** (38 + (x & 1)) of int64
check(lambda x: 3 ** (38 + (x & 1)), "int64", np.int64)
# %% (x & 3) ** 39 of int64
check(lambda x: (x & 3) ** 39, "int64", np.int64)
# %% x ** 2 of float32
check(lambda x: x ** 2, "float32 float64")
# %% x ** 5 of float32
check(lambda x: x ** 5, "float32 float64")
# %% x ** -2 of float32
check(lambda x: x ** -2, "float32 float64")
# %% x ** int32(x > 0) of float32
check(lambda x: x ** int32(x > 0), "float32 float64")
# %% x ** (3 - 5 * int(x > 1)) of float32
check(lambda x: x ** (3 - 5 * int(x > 1)), "float32 float64")
# %% abs(x) ** 0.5 of float32
check(lambda x: abs(x) ** 0.5, "float32 float64 uint8", digits=5)
# %% 2 ** x of float32
check(lambda x: 2 ** x, "float32 float64 uint8", digits=5)
# %% abs(x) ** float32(1.5) of float32
check(lambda x: abs(x) ** float32(1.5), "float32 float64 uint8", digits=4)
# %% pow(x, 2) of float32
check(lambda x: pow(x, 2), "float32 float64 uint8", digits=5)
# %% math.pow(x, 2) of float32
check(lambda x: math.pow(x, 2), "float32 float64 uint8", digits=5)
# %% math.pow(abs(x), 0.5) of float32
check(lambda x: math.pow(abs(x), 0.5), "float32 float64 uint8", digits=5)
# %% round(x) of float32
check(lambda x: round(x), "float32 float64")
# %% round(x) of int8
check(lambda x: round(x), "int8 int32")
# %% round(x, 1) of float32
check(lambda x: round(x, 1), "float32 float64")
# %% round(x, 1) of int8
check(lambda x: round(x, 1), "int8 int32")
# %% round(x, -1) of float32
check(lambda x: round(x, -1), "float32 float64")
# %% round(x, -1) of int8
check(lambda x: round(x, -1), "int8 int32")
# %% math.floor(x) / int8(3) of float32
check(lambda x: math.floor(x) / int8(3), "float32 float64")
# %% math.floor(x) / int8(3) of int8
check(lambda x: math.floor(x) / int8(3), "int8 int32")
# %% math.ceil(x) / int8(3) of float32
check(lambda x: math.ceil(x) / int8(3), "float32 float64")
# %% math.ceil(x) / int8(3) of int8
check(lambda x: math.ceil(x) / int8(3), "int8 int32")
# %% math.trunc(x) / int8(3) of float32
check(lambda x: math.trunc(x) / int8(3), "float32 float64")
# %% math.trunc(x) / int8(3) of int8
check(lambda x: math.trunc(x) / int8(3), "int8 int32")
# %% math.fabs(x) / int8(3) of float32
check(lambda x: math.fabs(x) / int8(3), "float32 float64")
# %% math.fabs(x) / int8(3) of int8
check(lambda x: math.fabs(x) / int8(3), "int8 int32")
# %% math.sqrt(abs(x)) of float32
check(lambda x: math.sqrt(abs(x)), "float32 float64")
# %% math.sqrt(abs(x)) of int8
check(lambda x: math.sqrt(abs(x)), "int8 int32")
# %% math.copysign(x, -1) of float32
check(lambda x: math.copysign(x, -1), "float32 float64")
# %% math.copysign(x, -1) of int8
check(lambda x: math.copysign(x, -1), "int8 int32")
# %% math.fmod(x, 2) of float32
check(lambda x: math.fmod(x, 2), "float32 float64")
# %% math.fmod(x, 2) of int8
check(lambda x: math.fmod(x, 2), "int8 int32")
# %% math.radians(x) of float32
check(lambda x: math.radians(x), "float32 float64")
# %% math.radians(x) of int8
check(lambda x: math.radians(x), "int8 int32")
# %% math.degrees(x) of float32
check(lambda x: math.degrees(x), "float32 float64")
# %% math.degrees(x) of int8
check(lambda x: math.degrees(x), "int8 int32")
# %% round(x) of huge32
check(lambda x: round(x), "huge32 huge64")
# %% min(x, 1) of float32
check(lambda x: min(x, 1), "float32 float64 huge32 huge64")
# %% max(1, x) of float32
check(lambda x: max(1, x), "float32 float64 huge32 huge64")
# %% max(x, 0.5) of float32
check(lambda x: max(x, 0.5), "float32 float64 huge32 huge64")
# %% min(0.5, x) of float32
check(lambda x: min(0.5, x), "float32 float64 huge32 huge64")
# %% max(x, float32(1), x) of float32
check(lambda x: max(x, float32(1), x), "float32 float64 huge32 huge64")
# %% max(float32(1), x, x) of float32
check(lambda x: max(float32(1), x, x), "float32 float64 huge32 huge64")
# %% min((x, float32(2))) of float32
check(lambda x: min((x, float32(2))), "float32 float64 huge32 huge64")
# %% x // 2 of float32
check(lambda x: x // 2, "float32 float64 huge32 huge64")
# %% x % 2 of float32
check(lambda x: x % 2, "float32 float64 huge32 huge64")
# %% x // 0 of float32
check(lambda x: x // 0, "float32 float64 huge32 huge64")
# %% x % 0 of float32
check(lambda x: x % 0, "float32 float64 huge32 huge64")
# %% 3 % x of float32
check(lambda x: 3 % x, "float32 float64 huge32 huge64")
# %% 3 // x of float32
check(lambda x: 3 // x, "float32 float64 huge32 huge64")
# %% x % -0.5 of float32
check(lambda x: x % -0.5, "float32 float64 huge32 huge64")
# %% divmod(x, 7)[1] of float32
check(lambda x: divmod(x, 7)[1], "float32 float64 huge32 huge64")
# %% math.isnan(x) + 2 * math.isinf(x) + 4 * math.isfinite(x) of float32
check(lambda x: math.isnan(x) + 2 * math.isinf(x) + 4 * math.isfinite(x), "float32 float64 huge32 huge64")
# %% math.modf(x)[0] of float32
check(lambda x: math.modf(x)[0], "float32 float64 huge32 huge64")
# %% math.modf(x)[1] of float32
check(lambda x: math.modf(x)[1], "float32 float64 huge32 huge64")
# %% math.frexp(x)[0] of float32
check(lambda x: math.frexp(x)[0], "float32 float64 huge32 huge64")
# %% math.frexp(x)[1] of float32
check(lambda x: math.frexp(x)[1], "float32 float64 huge32 huge64")
# %% math.ldexp(x, 3) of float32
check(lambda x: math.ldexp(x, 3), "float32 float64 huge32 huge64")
# %% math.remainder(x, 2.0) of float32
check(lambda x: math.remainder(x, 2.0), "float32 float64 huge32 huge64")
# %% math.nextafter(x, x + x) of float32
check(lambda x: math.nextafter(x, x + x), "float32 float64 huge32 huge64")
# %% np.maximum(x, 1) of float32
check(lambda x: np.maximum(x, 1), "float32 float64 huge32 huge64")
# %% np.minimum(1, x) of float32
check(lambda x: np.minimum(1, x), "float32 float64 huge32 huge64")
# %% max(x, True) of int32
check(lambda x: max(x, True), "int32")
# %% min(x, 1) of int8
check(lambda x: min(x, 1), "int8 uint8 int32 uint32 int64 uint64")
# %% max(x, uint64(1)) of int64
check(lambda x: max(x, uint64(1)), "int64")
# %% divmod(x, 7)[0] of int8
check(lambda x: divmod(x, 7)[0], "int8 uint8 int32 uint32 int64 uint64")
# %% x // -1 of int32
check(lambda x: x // -1, "int32 int64")
# %% x % -8 of int32
check(lambda x: x % -8, "int32 int64 uint64")
# %% math.sin(x) of float32
check(lambda x: math.sin(x), "float32 float64", digits=4)
# %% math.cos(x) of float32
check(lambda x: math.cos(x), "float32 float64", digits=4)
# %% math.tan(x) of float32
check(lambda x: math.tan(x), "float32 float64", digits=4)
# %% math.asin(x) of float32
check(lambda x: math.asin(x), "float32 float64", digits=4)
# %% math.acos(x) of float32
check(lambda x: math.acos(x), "float32 float64", digits=4)
# %% math.atan(x) of float32
check(lambda x: math.atan(x), "float32 float64", digits=4)
# %% math.sinh(x) of float32
check(lambda x: math.sinh(x), "float32 float64", digits=4)
# %% math.cosh(x) of float32
check(lambda x: math.cosh(x), "float32 float64", digits=4)
# %% math.tanh(x) of float32
check(lambda x: math.tanh(x), "float32 float64", digits=4)
# %% math.asinh(x) of float32
check(lambda x: math.asinh(x), "float32 float64", digits=4)
# %% math.acosh(x) of float32
check(lambda x: math.acosh(x), "float32 float64", digits=4)
# %% math.atanh(x) of float32
check(lambda x: math.atanh(x), "float32 float64", digits=4)
# %% math.exp(x) of float32
check(lambda x: math.exp(x), "float32 float64", digits=4)
# %% math.exp2(x) of float32
check(lambda x: math.exp2(x), "float32 float64", digits=4)
# %% math.expm1(x) of float32
check(lambda x: math.expm1(x), "float32 float64", digits=4)
# %% math.log(x) of float32
check(lambda x: math.log(x), "float32 float64", digits=4)
# %% math.log2(x) of float32
check(lambda x: math.log2(x), "float32 float64", digits=4)
# %% math.log10(x) of float32
check(lambda x: math.log10(x), "float32 float64", digits=4)
# %% math.log1p(x) of float32
check(lambda x: math.log1p(x), "float32 float64", digits=4)
# %% math.erf(x) of float32
check(lambda x: math.erf(x), "float32 float64", digits=4)
# %% math.erfc(x) of float32
check(lambda x: math.erfc(x), "float32 float64", digits=4)
# %% math.gamma(x) of float32
check(lambda x: math.gamma(x), "float32 float64", digits=4)
# %% math.lgamma(x) of float32
check(lambda x: math.lgamma(x), "float32 float64", digits=4)
# %% math.atan2(x, 2) of float32
check(lambda x: math.atan2(x, 2), "float32 float64 uint8", digits=5)
# %% math.hypot(x, 2) of float32
check(lambda x: math.hypot(x, 2), "float32 float64 uint8", digits=5)
# %% math.log(x, 2) of float64
check(lambda x: math.log(x, 2), "float64")
# %% cuda.cbrt(x) of float32
check(lambda x: cuda.cbrt(x), "float32 float64", digits=5)
# %% cuda.fma(x, x, 1) of float32
check(lambda x: cuda.fma(x, x, 1), "float32 float64 int8")
# %% np.sin(x) of float32
check(lambda x: np.sin(x), "float32 float64 int32", digits=4)
# %% np.log(x) of float32
check(lambda x: np.log(x), "float32 float64 int32", digits=4)
# %% np.isnan(x) of float32
check(lambda x: np.isnan(x), "float32 float64 int32", digits=4)
# %% np.sqrt(x) of float32
check(lambda x: np.sqrt(x), "float32 float64 int32", digits=4)
# %% np.exp(x) of float32
check(lambda x: np.exp(x), "float32 float64 int32", digits=4)
# %% np.floor(x) of float32
check(lambda x: np.floor(x), "float32 float64 int32", digits=4)
# %% np.abs(x) of float32
check(lambda x: np.abs(x), "float32 float64 int32", digits=4)
# %% np.tanh(x) of float32
check(lambda x: np.tanh(x), "float32 float64 int32", digits=4)
# %% np.square(x) of float32
check(lambda x: np.square(x), "float32 float64 int32", digits=4)
# %% cuda.popc(x) of int8
check(lambda x: cuda.popc(x), "int8 uint8 int32 uint32 int64 uint64", np.int64)
# %% cuda.clz(x) of int8
check(lambda x: cuda.clz(x), "int8 uint8 int32 uint32 int64 uint64", np.int64)
# %% cuda.ffs(x) of int8
check(lambda x: cuda.ffs(x), "int8 uint8 int32 uint32 int64 uint64", np.int64)
# %% cuda.brev(x) of int8
check(lambda x: cuda.brev(x), "int8 uint8 int32 uint32 int64 uint64", np.int64)
# %% x.bit_count() of int32
check(lambda x: x.bit_count(), "int32 uint8")
# %% x.view(np.int32) of float32
check(lambda x: x.view(np.int32), "float32")
# %% x.view(float64) of int64
check(lambda x: x.view(float64), "int64")
# %% x + x of float16
check(lambda x: x + x, "float16")
# %% x * x of float16
check(lambda x: x * x, "float16")
# %% x / x of float16
check(lambda x: x / x, "float16")
# %% x * 2 of float16
check(lambda x: x * 2, "float16")
# %% x * 0.1 of float16
check(lambda x: x * 0.1, "float16")
# %% x + int8(1) of float16
check(lambda x: x + int8(1), "float16")
# %% x * float32(0.1) of float16
check(lambda x: x * float32(0.1), "float16")
# %% -x of float16
check(lambda x: -x, "float16")
# %% abs(x) of float16
check(lambda x: abs(x), "float16")
# %% x < 1 of float16
check(lambda x: x < 1, "float16")
# %% math.sqrt(abs(x)) of float16
check(lambda x: math.sqrt(abs(x)), "float16")
# %% cuda.fp16.hfma(x, x, x) of float16
check(lambda x: cuda.fp16.hfma(x, x, x), "float16")
# %% max(x, x) of float16
check(lambda x: max(x, x), "float16")
# %% float(x) of float16
check(lambda x: float(x), "float16")
# %% x << 63 of int32
check(lambda x: x << 63, "int32 uint32 uint64", np.int64)
# %% x >> 63 of int32
check(lambda x: x >> 63, "int32 uint32 uint64", np.int64)
# %% (x << 3) >> 1 of int32
check(lambda x: (x << 3) >> 1, "int32 uint32 uint64", np.int64)
# %% x & 0xFFFFFFFF of int32
check(lambda x: x & 0xFFFFFFFF, "int32 uint32 uint64", np.int64)
# %% x & 0xFFFFFFFFFFFFFFFF of int32
check(lambda x: x & 0xFFFFFFFFFFFFFFFF, "int32 uint32 uint64", np.int64)
# %% x * 0x9E3779B97F4A7C15 of int32
check(lambda x: x * 0x9E3779B97F4A7C15, "int32 uint32 uint64", np.int64)
# %% x ^ -1 of int32
check(lambda x: x ^ -1, "int32 uint32 uint64", np.int64)
# %% x + (2**64 - 1) // 2**60 of int32
check(lambda x: x + (2**64 - 1) // 2**60, "int32 uint32 uint64", np.int64)
# %% a hash of unsigned integers
check(lambda x: (x * uint64(6364136223846793005) + uint64(1)) % uint64(1000), "uint32 uint64", np.int64)
# %% x in (0, 3) of int64
check(lambda x: x in (0, 3), "int64")
# %% x not in [1, 3] of int64
check(lambda x: x not in [1, 3], "int64")
# %% x in range(0, 9, 3) of int64
check(lambda x: x in range(0, 9, 3), "int64")
# %% (x, 1) == (3, 1) of int64
check(lambda x: (x, 1) == (3, 1), "int64")
# %% 0 < x < 4 of int64
check(lambda x: 0 < x < 4, "int64")
# %% x and 0.5 of int64
check(lambda x: x and 0.5, "int64")
# %% x or 7 of int64
check(lambda x: x or 7, "int64")
# %% (10, 20, 30)[x % 3] of int64
check(lambda x: (10, 20, 30)[x % 3], "int64")
# %% (10, 20, 30)[-1 - x % 3] of int64
check(lambda x: (10, 20, 30)[-1 - x % 3], "int64")
# %% (1, 2.5)[x & 1] of int64
check(lambda x: (1, 2.5)[x & 1], "int64")
# %% len(range(x % 9, 20, 3)) of int64
check(lambda x: len(range(x % 9, 20, 3)), "int64")
# %% sum((x, x, x)) of int64
check(lambda x: sum((x, x, x)), "int64")
# %% (x, 2, 3)[1:][0] of int64
check(lambda x: (x, 2, 3)[1:][0], "int64")
# %% ((x, 1) + (2,))[2] of int64
check(lambda x: ((x, 1) + (2,))[2], "int64")
# %% x.real + x.imag of int64
check(lambda x: x.real + x.imag, "int64")
# %% float("inf") > x of int64
check(lambda x: float("inf") > x, "int64")
# %% math.pi * x of int64
check(lambda x: math.pi * x, "int64")
# %% cuda.selp(x > 0, x, -x) of int64
check(lambda x: cuda.selp(x > 0, x, -x), "int64")
# %% x is None of int64
check(lambda x: x is None, "int64")
# %% [x, 1][0] of int64
check(lambda x: [x, 1][0], "int64")
# %% isinstance(x, int) of int64
check(lambda x: isinstance(x, int), "int64")
# %% (x, 1) < (3, 2) of int64
check(lambda x: (x, 1) < (3, 2), "int64")
# %% all((x, 1)) of int64
check(lambda x: all((x, 1)), "int64")
# %% ((x,) * 2)[1] of int64
check(lambda x: ((x,) * 2)[1], "int64")
# %% abs(complex(x, 1)) of float32
check(lambda x: abs(complex(x, 1)), "float32 float64", digits=6)
# %% (complex(x, 1) * complex(2, x)).imag of float32
check(lambda x: (complex(x, 1) * complex(2, x)).imag, "float32 float64", digits=6)
# %% (complex(x, x) / (1 + 2j)).real of float32
check(lambda x: (complex(x, x) / (1 + 2j)).real, "float32 float64", digits=6)
# %% (complex(x, 1) ** 2).real of float32
check(lambda x: (complex(x, 1) ** 2).real, "float32 float64", digits=6)
# %% (x * 1j).conjugate().imag of float32
check(lambda x: (x * 1j).conjugate().imag, "float32 float64", digits=6)
# %% complex(x, x) == complex(1.5, 1.5) of float32
check(lambda x: complex(x, x) == complex(1.5, 1.5), "float32 float64", digits=6)
# %% (-complex(x, x) + x).imag / int8(3) of float32
check(lambda x: (-complex(x, x) + x).imag / int8(3), "float32 float64", digits=6)
