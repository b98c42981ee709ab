#include "common.h"

// The arguments keep away from the functions' zeros, where a relative error would mean nothing.
#define FUNCTIONS(T) \
  T x = 0.1f + (in[THREAD] >> 8) / T(20e6), y = 2 + THREAD * T(0.25), *o = (T *)out + THREAD % 64 * 32; \
  if (blockIdx.x) return; \
  *o++ = sin(x), *o++ = cos(x), *o++ = tan(x), *o++ = asin(x), *o++ = acos(x), *o++ = atan(y), *o++ = atan2(x, -y); \
  *o++ = sinh(x), *o++ = cosh(y), *o++ = tanh(x), *o++ = asinh(y), *o++ = acosh(y), *o++ = atanh(x); \
  *o++ = exp(-y), *o++ = exp2(y), *o++ = expm1(x), *o++ = log(y), *o++ = log2(y), *o++ = log10(y), *o++ = log1p(x); \
  *o++ = pow(y, x), *o++ = sqrt(y), *o++ = rsqrt(y), *o++ = cbrt(y), *o++ = hypot(x, y), *o++ = erf(x), *o++ = erfc(x + 1); \
  *o++ = tgamma(y), *o++ = lgamma(y + 1), *o++ = fmod(y, x), *o++ = round(y) + floor(-y) * ceil(y), *o++ = 2 + sin(y * y * T(0x1p30));

KERNEL(library_f32) { FUNCTIONS(float) }
KERNEL(library_f64) { FUNCTIONS(double) }

KERNEL(fast_f32) {
  float x = 0.5f + THREAD / 256.0f, *o = (float *)out + 8 * THREAD;
  o[0] = __sinf(x), o[1] = __cosf(x), o[2] = __expf(x), o[3] = __logf(x + 2), o[4] = __powf(x + 1, x), o[5] = __fdividef(3, x);
  o[6] = __saturatef(2 * x - 0.9f), o[7] = __fadd_rd(x, 1e-9f) + __fmul_ru(x, 1.1f) + __float2int_rn(x * 9);
}
