// The math library. The __nv_ functions stay calls in the PTX, and the simulator supplies them.
// Device overloads come before the system's headers, which then leave their own to the host.
#pragma once
#pragma clang system_header

#define WARPLAB_UNARY(name, single, wide) \
  WARPLAB_DEVICE float name##f(float x) { return single; } \
  WARPLAB_DEVICE float name(float x) { return single; } \
  WARPLAB_DEVICE double name(double x) { return wide; } \
  namespace std { using ::name; using ::name##f; }
#define WARPLAB_BINARY(name, single, wide) \
  WARPLAB_DEVICE float name##f(float x, float y) { return single; } \
  WARPLAB_DEVICE float name(float x, float y) { return single; } \
  WARPLAB_DEVICE double name(double x, double y) { return wide; } \
  WARPLAB_DEVICE double name(float x, double y) { return name(double(x), y); } \
  WARPLAB_DEVICE double name(double x, float y) { return name(x, double(y)); } \
  namespace std { using ::name; using ::name##f; }
#define WARPLAB_EXTERN extern "C" __device__ __attribute__((const, nothrow))
#define WARPLAB_LIBRARY1(name) \
  WARPLAB_EXTERN float __nv_##name##f(float); WARPLAB_EXTERN double __nv_##name(double); \
  WARPLAB_UNARY(name, __nv_##name##f(x), __nv_##name(x))
#define WARPLAB_LIBRARY2(name) \
  WARPLAB_EXTERN float __nv_##name##f(float, float); WARPLAB_EXTERN double __nv_##name(double, double); \
  WARPLAB_BINARY(name, __nv_##name##f(x, y), __nv_##name(x, y))
#define WARPLAB_BUILTIN1(name) WARPLAB_UNARY(name, __builtin_##name##f(x), __builtin_##name(x))
#define WARPLAB_BUILTIN2(name) WARPLAB_BINARY(name, __builtin_##name##f(x, y), __builtin_##name(x, y))

WARPLAB_LIBRARY1(sin) WARPLAB_LIBRARY1(cos) WARPLAB_LIBRARY1(tan) WARPLAB_LIBRARY1(asin) WARPLAB_LIBRARY1(acos)
WARPLAB_LIBRARY1(atan) WARPLAB_LIBRARY1(sinh) WARPLAB_LIBRARY1(cosh) WARPLAB_LIBRARY1(tanh) WARPLAB_LIBRARY1(asinh)
WARPLAB_LIBRARY1(acosh) WARPLAB_LIBRARY1(atanh) WARPLAB_LIBRARY1(exp) WARPLAB_LIBRARY1(exp2) WARPLAB_LIBRARY1(expm1)
WARPLAB_LIBRARY1(log) WARPLAB_LIBRARY1(log2) WARPLAB_LIBRARY1(log10) WARPLAB_LIBRARY1(log1p) WARPLAB_LIBRARY1(rsqrt)
WARPLAB_LIBRARY1(cbrt) WARPLAB_LIBRARY1(erf) WARPLAB_LIBRARY1(erfc) WARPLAB_LIBRARY1(tgamma) WARPLAB_LIBRARY1(lgamma)
WARPLAB_LIBRARY2(atan2) WARPLAB_LIBRARY2(pow) WARPLAB_LIBRARY2(hypot) WARPLAB_LIBRARY2(fmod)
WARPLAB_LIBRARY2(remainder) WARPLAB_LIBRARY2(nextafter)
WARPLAB_BUILTIN1(fabs) WARPLAB_BUILTIN1(floor) WARPLAB_BUILTIN1(ceil) WARPLAB_BUILTIN1(trunc) WARPLAB_BUILTIN1(rint)
WARPLAB_BUILTIN1(round) WARPLAB_BUILTIN1(nearbyint) WARPLAB_BUILTIN2(fmin) WARPLAB_BUILTIN2(fmax) WARPLAB_BUILTIN2(copysign)
WARPLAB_BUILTIN1(sqrt)

WARPLAB_EXTERN float __nv_ldexpf(float, int);
WARPLAB_EXTERN double __nv_ldexp(double, int);
WARPLAB_DEVICE float ldexpf(float x, int n) { return __nv_ldexpf(x, n); }
WARPLAB_DEVICE double ldexp(double x, int n) { return __nv_ldexp(x, n); }
WARPLAB_DEVICE float pow(float x, int n) { return powf(x, n); }
WARPLAB_DEVICE double pow(double x, int n) { return pow(x, double(n)); }
WARPLAB_DEVICE float fmaf(float x, float y, float z) { return __builtin_fmaf(x, y, z); }
WARPLAB_DEVICE double fma(double x, double y, double z) { return __builtin_fma(x, y, z); }
WARPLAB_DEVICE void sincosf(float x, float *s, float *c) { *s = sinf(x), *c = cosf(x); }
WARPLAB_DEVICE void sincos(double x, double *s, double *c) { *s = sin(x), *c = cos(x); }
WARPLAB_DEVICE float normcdff(float x) { return 0.5f * erfcf(-0.70710678f * x); }
WARPLAB_DEVICE double normcdf(double x) { return 0.5 * erfc(-0.7071067811865476 * x); }

#define WARPLAB_REAL(T) \
  WARPLAB_DEVICE bool isnan(T x) { return __builtin_isnan(x); } \
  WARPLAB_DEVICE bool isinf(T x) { return __builtin_isinf(x); } \
  WARPLAB_DEVICE bool isfinite(T x) { return __builtin_isfinite(x); } \
  WARPLAB_DEVICE T abs(T x) { return fabs(x); }
WARPLAB_REAL(float) WARPLAB_REAL(double)
WARPLAB_DEVICE int abs(int x) { return x < 0 ? -x : x; }
WARPLAB_DEVICE long abs(long x) { return x < 0 ? -x : x; }
WARPLAB_DEVICE long long abs(long long x) { return x < 0 ? -x : x; }
namespace std { using ::abs; using ::isnan; using ::isinf; using ::isfinite; using ::fma; using ::ldexp; }

// Exact overloads, so that they win over std::min and std::max where a program uses that namespace.
#define WARPLAB_SIGNS(T) \
  WARPLAB_EXTREMES(T, T) WARPLAB_EXTREMES(T, unsigned T) WARPLAB_EXTREMES(unsigned T, T) WARPLAB_EXTREMES(unsigned T, unsigned T)
#define WARPLAB_EXTREMES(A, B) \
  WARPLAB_BOTH auto min(A a, B b) -> decltype(a + b) { decltype(a + b) x = a, y = b; return x < y ? x : y; } \
  WARPLAB_BOTH auto max(A a, B b) -> decltype(a + b) { decltype(a + b) x = a, y = b; return x > y ? x : y; }
WARPLAB_SIGNS(int) WARPLAB_SIGNS(long) WARPLAB_SIGNS(long long)
#define WARPLAB_REAL_EXTREMES(A, B, suffix) \
  WARPLAB_BOTH auto min(A a, B b) -> decltype(a + b) { return __builtin_fmin##suffix(a, b); } \
  WARPLAB_BOTH auto max(A a, B b) -> decltype(a + b) { return __builtin_fmax##suffix(a, b); }
WARPLAB_REAL_EXTREMES(float, float, f) WARPLAB_REAL_EXTREMES(double, double, )
WARPLAB_REAL_EXTREMES(float, double, ) WARPLAB_REAL_EXTREMES(double, float, )

// The hardware's fast forms.
WARPLAB_DEVICE float __sinf(float x) { return __nvvm_sin_approx_f(x); }
WARPLAB_DEVICE float __cosf(float x) { return __nvvm_cos_approx_f(x); }
WARPLAB_DEVICE float __log2f(float x) { return __nvvm_lg2_approx_f(x); }
WARPLAB_DEVICE float __logf(float x) { return __log2f(x) * 0.69314718f; }
WARPLAB_DEVICE float __expf(float x) { return __nvvm_ex2_approx_f(x * 1.44269504f); }
WARPLAB_DEVICE float __powf(float x, float y) { return __nvvm_ex2_approx_f(y * __log2f(x)); }
WARPLAB_DEVICE float __fdividef(float x, float y) { return __nvvm_div_approx_f(x, y); }
WARPLAB_DEVICE float __saturatef(float x) { return __nvvm_saturate_f(x); }

#define WARPLAB_ROUNDED(c, ptx) \
  WARPLAB_DEVICE float __fadd_##c(float x, float y) { return __nvvm_add_##ptx##_f(x, y); } \
  WARPLAB_DEVICE float __fsub_##c(float x, float y) { return __nvvm_add_##ptx##_f(x, -y); } \
  WARPLAB_DEVICE float __fmul_##c(float x, float y) { return __nvvm_mul_##ptx##_f(x, y); } \
  WARPLAB_DEVICE float __fdiv_##c(float x, float y) { return __nvvm_div_##ptx##_f(x, y); } \
  WARPLAB_DEVICE float __fmaf_##c(float x, float y, float z) { return __nvvm_fma_##ptx##_f(x, y, z); } \
  WARPLAB_DEVICE float __frcp_##c(float x) { return __nvvm_rcp_##ptx##_f(x); } \
  WARPLAB_DEVICE float __fsqrt_##c(float x) { return __nvvm_sqrt_##ptx##_f(x); } \
  WARPLAB_DEVICE double __dadd_##c(double x, double y) { return __nvvm_add_##ptx##_d(x, y); } \
  WARPLAB_DEVICE double __dmul_##c(double x, double y) { return __nvvm_mul_##ptx##_d(x, y); } \
  WARPLAB_DEVICE double __fma_##c(double x, double y, double z) { return __nvvm_fma_##ptx##_d(x, y, z); } \
  WARPLAB_DEVICE int __float2int_##c(float x) { return __nvvm_f2i_##ptx(x); } \
  WARPLAB_DEVICE unsigned __float2uint_##c(float x) { return __nvvm_f2ui_##ptx(x); } \
  WARPLAB_DEVICE int __double2int_##c(double x) { return __nvvm_d2i_##ptx(x); } \
  WARPLAB_DEVICE float __int2float_##c(int x) { return __nvvm_i2f_##ptx(x); } \
  WARPLAB_DEVICE float __uint2float_##c(unsigned x) { return __nvvm_ui2f_##ptx(x); } \
  WARPLAB_DEVICE float __double2float_##c(double x) { return __nvvm_d2f_##ptx(x); }
WARPLAB_ROUNDED(rn, rn) WARPLAB_ROUNDED(rz, rz) WARPLAB_ROUNDED(rd, rm) WARPLAB_ROUNDED(ru, rp)
