// The names that CUDA C has without any #include, for clang with no toolkit installed.
#pragma once

#define __CUDACC__ 1
#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __managed__ __attribute__((device))
#define __grid_constant__
#define __forceinline__ __inline__ __attribute__((always_inline))
#if __clang_major__ < 15 // later versions have it built in
#define __noinline__ __attribute__((noinline))
#endif
#define __align__(n) __attribute__((aligned(n)))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))

// With no lines of their own, these functions count towards the line that calls them.
#define WARPLAB_DEVICE static __inline__ __attribute__((device, always_inline, nodebug))
#define WARPLAB_BOTH __inline__ __attribute__((host, device, always_inline, nodebug))

#include <stddef.h>
#include <__clang_cuda_builtin_vars.h>

#include "warplab_vectors.h"
#include "warplab_math.h"
#include "warplab_intrinsics.h"
#include "warplab_host.h"
