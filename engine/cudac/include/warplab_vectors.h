// float4 and its kind, and dim3.
#pragma once

#define WARPLAB_VECTORS(name, T) \
  struct name##1 { T x; }; \
  struct __align__(2 * sizeof(T)) name##2 { T x, y; }; \
  struct name##3 { T x, y, z; }; \
  struct __align__(sizeof(T) > 4 ? 16 : 4 * sizeof(T)) name##4 { T x, y, z, w; }; \
  WARPLAB_BOTH name##1 make_##name##1(T x) { return {x}; } \
  WARPLAB_BOTH name##2 make_##name##2(T x, T y) { return {x, y}; } \
  WARPLAB_BOTH name##3 make_##name##3(T x, T y, T z) { return {x, y, z}; } \
  WARPLAB_BOTH name##4 make_##name##4(T x, T y, T z, T w) { return {x, y, z, w}; }

WARPLAB_VECTORS(char, signed char)
WARPLAB_VECTORS(uchar, unsigned char)
WARPLAB_VECTORS(short, short)
WARPLAB_VECTORS(ushort, unsigned short)
WARPLAB_VECTORS(int, int)
WARPLAB_VECTORS(uint, unsigned)
WARPLAB_VECTORS(long, long)
WARPLAB_VECTORS(ulong, unsigned long)
WARPLAB_VECTORS(longlong, long long)
WARPLAB_VECTORS(ulonglong, unsigned long long)
WARPLAB_VECTORS(float, float)
WARPLAB_VECTORS(double, double)

struct dim3 {
  unsigned x, y, z;
  WARPLAB_BOTH constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
  WARPLAB_BOTH constexpr dim3(uint3 v) : x(v.x), y(v.y), z(v.z) {}
};

#define WARPLAB_INDEX(name) \
  __device__ inline __cuda_builtin_##name##_t::operator uint3() const { return {x, y, z}; } \
  __device__ inline __cuda_builtin_##name##_t::operator dim3() const { return {x, y, z}; }
WARPLAB_INDEX(threadIdx) WARPLAB_INDEX(blockIdx) WARPLAB_INDEX(blockDim) WARPLAB_INDEX(gridDim)
