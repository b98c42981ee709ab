#include "common.h"
#include <assert.h>

struct Mixed { char c; short s; int i; double d; };
struct Bytes { unsigned char b[7]; };

__device__ __noinline__ Mixed advance(Mixed m, int by) { return {char(m.c + by), short(m.s * 3), m.i ^ by, m.d + by}; }
__device__ __noinline__ int pick(Bytes v, int i) { v.b[0]++; return v.b[i]; }
__device__ __noinline__ short narrow(signed char a, unsigned short b, bool c) { return c ? a - b : a * 3; }
__device__ __noinline__ float4 twice(float4 v) { return make_float4(v.w * 2, v.z * 2, v.y * 2, v.x * 2); }

KERNEL(calls) {
  unsigned t = THREAD, x = in[t];
  Mixed m = advance(advance({char(x), short(x >> 8), int(x), double(t)}, t), 5);
  Bytes v;
  for (int i = 0; i < 7; i++) v.b[i] = in[t + i] >> 9;
  float4 f = twice(make_float4(t, 1, 2, x & 255));
  out[4 * t] = m.c + m.s + m.i + int(m.d);
  out[4 * t + 1] = pick(v, x % 7) + v.b[0];
  out[4 * t + 2] = narrow(x >> 3, x >> 12, x & 256);
  out[4 * t + 3] = f.x + 3 * f.y + f.w;
}

__device__ unsigned plus(unsigned a, unsigned b) { return a + b; }
__device__ unsigned times(unsigned a, unsigned b) { return a * b; }
__device__ unsigned (*operations[2])(unsigned, unsigned) = {plus, times};
struct Shape { __device__ virtual unsigned area(unsigned x) const = 0; };
struct Square : Shape { __device__ unsigned area(unsigned x) const override { return x * x; } };
struct Strip : Shape { unsigned width = 7; __device__ unsigned area(unsigned x) const override { return x * width; } };

KERNEL(function_pointers) {
  unsigned t = THREAD;
  Square square;
  Strip strip;
  const Shape *shape = in[t] & 512 ? (Shape *)&square : &strip;
  out[t] = operations[in[t] >> 20 & 1](t, in[t]) + shape->area(t);
}

__device__ __noinline__ void bump(unsigned *anywhere, unsigned by) { *anywhere += by; }

KERNEL(generic_addresses) {
  __shared__ unsigned common[64];
  unsigned t = THREAD, own[4] = {1, 2, 3, 4};
  common[threadIdx.x] = 10;
  unsigned *places[3] = {&out[128 + t], &common[threadIdx.x], &own[t % 4]};
  bump(places[in[t] % 3], in[t]);
  __syncthreads();
  out[t] = common[63 - threadIdx.x] + own[0] + own[3];
}

__constant__ short weights[2][3] = {{-1, 2}, {3, -4, 5}};
__constant__ Mixed sample = {'a', -2, 3, 4.5};
__device__ double halves[] = {0.5, 1.5, -2.5};
__device__ unsigned long long big = 0x123456789abcdef0;

KERNEL(initialised_data) {
  unsigned t = THREAD;
  const char *word = "lanes";
  out[t] = weights[t % 2][t % 3] + sample.c * sample.s + int(sample.d * halves[t % 3] * 4) + unsigned(big >> t % 64) + word[t % 5];
}

KERNEL(control_flow) {
  unsigned t = THREAD, x = in[t];
  for (int i = 0; i < t % 9; i++) {
    switch (x >> 8 & 15) {
      case 0: x += 1; break;
      case 1: x *= 3;
      case 2: x ^= 0x5555; break;
      case 3: x = ~x; continue;
      case 4: x >>= 1; break;
      case 5: x -= t; break;
      case 6: goto done;
      case 7: x = x * x; break;
      case 9: if (t % 2) return; break;
      default: x = x * 69069 + 1;
    }
    x += 0x300;
  }
done:
  assert(t < 128);
  out[t] = x;
}

KERNEL(integers) {
  unsigned t = THREAD, *o = out + 12 * t;
  long long a = (long long)in[t] << 32 | in[t + 1], b = int(in[t + 2]) >> t % 24 | 1;
  unsigned __int128 wide = (unsigned __int128)(unsigned long long)a * (unsigned long long)b + a;
  short s = in[t] >> 7;
  signed char c = in[t] >> 13 | 1;
  o[0] = a / b, o[1] = a % b, o[2] = (unsigned long long)a / 1000003 >> 8, o[3] = wide >> 70;
  o[4] = s / c + s % c, o[5] = (unsigned short)s >> 3 ^ s >> 2, o[6] = __mul24(in[t], in[t + 1]) + __umulhi(in[t], in[t + 3]);
  o[7] = __popcll(a) + __clzll(b) + __ffs(in[t]) + __clz(t), o[8] = __brev(in[t]) ^ __byte_perm(in[t], t, 0x4130);
  o[9] = __funnelshift_l(in[t], in[t + 1], t), o[10] = __dp4a(int(in[t]), int(in[t + 1]), 9), o[11] = abs(int(in[t])) + min(s, c);
}

KERNEL(vectors) {
  unsigned t = THREAD;
  uint4 v = ((const uint4 *)in)[t];
  uchar4 b = ((const uchar4 *)in)[t];
  short2 s = ((const short2 *)in)[t + 1];
  ulonglong2 l = ((const ulonglong2 *)in)[t + 2];
  ((uint4 *)out)[t] = make_uint4(v.w + b.x, v.z + b.w, v.y + s.x * s.y, __ldg(in + t) + (l.x + l.y >> 20));
  ((char4 *)out)[512 + t] = make_char4(b.y, b.z + 1, s.x, -1);
}

KERNEL(warps) {
  unsigned t = THREAD, x = in[t], *o = out + 8 * t;
  o[0] = __shfl_sync(~0u, x, t * 7, 8) + __shfl_up_sync(~0u, x, 3) + __shfl_down_sync(~0u, x, 5, 16);
  o[1] = __shfl_xor_sync(~0u, double(x), 9) / 4;
  unsigned odd = __ballot_sync(~0u, x & 1024);
  if (x & 1024) o[2] = __match_any_sync(odd, x >> 30) + __reduce_add_sync(odd, int(t));
  __syncwarp();
  o[3] = odd, o[4] = __any_sync(~0u, t == 40) + 2 * __all_sync(~0u, t > 5);
  o[5] = __syncthreads_count(x & 2048), o[6] = __syncthreads_or(t == 3) != 0, o[7] = __syncthreads_and(t > 3) != 0;
}

KERNEL(atomics) {
  __shared__ unsigned counts[4];
  __shared__ float total;
  unsigned t = THREAD, x = in[t];
  if (threadIdx.x < 4) counts[threadIdx.x] = 0, total = 0;
  __syncthreads();
  atomicAdd(&counts[x >> 30], 1), atomicAdd(&total, float(t));
  atomicMax((int *)out, int(x)), atomicMin((int *)out + 1, int(x)), atomicXor(out + 2, x), atomicOr(out + 3, 1u << t % 19);
  atomicInc(out + 4, 49), atomicDec(out + 5, 49), atomicSub(out + 6, t), atomicAdd((float *)out + 7, 0.25f);
  atomicAdd((unsigned long long *)out + 4, 1ull * x << 8), atomicAdd((double *)out + 5, t * 0.5);
  for (unsigned seen = 0, old; (old = atomicCAS(out + 12, seen, seen + t)) != seen;) seen = old;
  __threadfence();
  __syncthreads();
  if (threadIdx.x < 4) out[16 + 4 * blockIdx.x + threadIdx.x] = counts[threadIdx.x] + unsigned(total);
}

KERNEL(printing) {
  if (THREAD != 3) return;
  int x = in[3];
  printf("plain text, 100%%\n");
  printf("%d %5d|%-5d|%05d %+d % d %.3d %u\n", x, 42, 42, -42, 7, 7, 7, -1);
  printf("%x %#X %#o %c %hd %lld %llu %lx\n", x, 255, 8, 'a' + x % 2, short(x), -1ll << 40, ~0ull, 1l << 33);
  printf("%f %.2f %10.3e %g %g %G %#.3g %08.2f\n", 1.5f, x / 1e6, 12345.678, 0.0001, 1e6, 1e-10, 2.0, -3.14159);
  printf("%f %e %5.1f %a\n", 1 / (x - float(x)), -0.0, 0.25, 0.75);
  printf("%s, %8s|%-4.2s|\n", x & 1 ? "odd" : "even", "right", "left");
  printf(x & 2 ? "one %d\n" : "other %d\n", 5);
}
