// Whether one access holds up another in L1: a hit behind a miss, and a load behind a store.
#include <cstdio>

__device__ int load(const void *p, bool cached) {
  int v;
  if (cached) asm volatile("ld.global.ca.u32 %0, [%1];" : "=r"(v) : "l"(p) : "memory");
  else asm volatile("ld.global.cg.u32 %0, [%1];" : "=r"(v) : "l"(p) : "memory");
  return v;
}

// Warp 0 follows a chain that hits, while the warps in a mask miss to DRAM.
template <bool inL1> __global__ void besideMisses(int *near, int *far, unsigned missing, float *out) {
  __shared__ volatile int done;
  int warp = threadIdx.x / 32, at = load(near, inL1);
  done = 0;
  __syncthreads();
  if (warp == 0) {
    long long start = clock64();
    for (int i = 0; i < 256; i++) at = load(near + at, inL1);
    *out = (clock64() - start + at) / 256.0f;
    done = 1;
  } else if (missing >> warp & 1) {
    for (int i = 0; !done; i++) at = load(far + at + (i * 32 + warp) * 1024, true);
    near[64] = at;
  }
}

// One warp misses to DRAM, and then times a load that hits.
template <bool inL1> __global__ void afterOwnMiss(int *near, int *far, int zero, float *out) {
  __shared__ volatile int sink;
  int total = 0, at = load(near, inL1);
#pragma unroll 1
  for (int i = 0; i < 64; i++) {
    sink = at;
    int slow = load(far + at + i * 1024, true), start = clock();
    sink = load(near + (start & zero), inL1);
    total += clock() - start;
    at = slow;
  }
  *out = (total + at) / 64.0f;
}

enum { Loads = 1, Stores = 2 };

// Each thread walks 16 elements again and again. A store needs the load before it.
template <typename T, int ops> __global__ void rewrite(T *from, T *to, int stride, int step, float *out) {
  from += threadIdx.x * stride, to += threadIdx.x * stride;
  long long start;
  int sum = 0;
#pragma unroll 1
  for (int round = 0; round < 17; round++) {
    if (round == 1) __syncthreads(), start = clock64();
#pragma unroll
    for (int i = 0; i < 16; i++) {
      if (ops & Loads) sum += from[i * step];
      if (ops & Stores) to[i * step] = sum + round;
    }
    asm volatile("" ::: "memory");
  }
  __syncthreads();
  *out = (clock64() - start) / 256.0f + (sum == 12345);
}

template <int ops> __global__ void rewriteLocal(int spread, int step, float *out) {
  int a[32], at = threadIdx.x * spread / 32, sum = 0;
  for (int i = 0; i < 32; i++) a[i] = i * step;
  __syncthreads();
  long long start = clock64();
#pragma unroll 8
  for (int i = 0; i < 256; i++, at += step) {
    if (ops & Loads) sum += a[at & 31];
    if (ops & Stores) a[at & 31] = sum + i;
  }
  __syncthreads();
  *out = (clock64() - start) / 256.0f + (sum + a[at & 31] == 12345);
}

int *near, *far;
float *out;

float result() {
  float v;
  cudaMemcpy(&v, out, 4, cudaMemcpyDeviceToHost);
  return v;
}

void flush() { cudaMemset(far + (32 << 20), 0, 128 << 20); }

template <typename T> void rewrites() {
  T *a = (T *)near, *b = a + (1 << 20);
  for (int warps : {1, 4, 16})
    for (int stride : {1, 4, 16, 32, 128, 200}) {
      if (stride < sizeof(T)) continue;
      int elements = stride / sizeof(T), step = stride >= 16 * sizeof(T) ? 1 : warps * 32 * elements;
      if (step > 1 && step * 16 * sizeof(T) > 64 << 10) continue;
      printf("global,%d,%d,%d,%d", (int)sizeof(T), warps, stride, step);
      rewrite<T, Loads><<<1, 32 * warps>>>(a, a, elements, step, out), printf(",%.1f", result());
      rewrite<T, Stores><<<1, 32 * warps>>>(a, a, elements, step, out), printf(",%.1f", result());
      rewrite<T, Loads | Stores><<<1, 32 * warps>>>(a, b, elements, step, out), printf(",%.1f", result());
      rewrite<T, Loads | Stores><<<1, 32 * warps>>>(a, a, elements, step, out), printf(",%.1f\n", result());
    }
}

int main() {
  cudaMalloc(&near, 16 << 20), cudaMalloc(&far, 256 << 20), cudaMalloc(&out, 4);
  cudaMemset(near, 0, 16 << 20), cudaMemset(far, 0, 256 << 20);
  puts("missing warps,l1 hit,l2 hit");
  for (unsigned missing : {0u, 2u, 4u, 16u, 0xeeu, 0xfffeu}) {
    flush(), besideMisses<true><<<1, 512>>>(near, far, missing, out), printf("%#x,%.1f", missing, result());
    flush(), besideMisses<false><<<1, 512>>>(near, far, missing, out), printf(",%.1f\n", result());
  }
  flush(), afterOwnMiss<true><<<1, 32>>>(near, far, 0, out), printf("own,%.1f", result());
  flush(), afterOwnMiss<false><<<1, 32>>>(near, far, 0, out), printf(",%.1f\n", result());

  puts("space,bytes,warps,stride,step,loads,stores,copy,in place");
  rewrites<unsigned char>(), rewrites<int>();
  for (int warps : {1, 4, 16})
    for (int spread : {0, 2, 4, 8, 32, 224})
      for (int step : {0, 1}) {
        printf("local,4,%d,%d,%d", warps, spread, step);
        rewriteLocal<Loads><<<1, 32 * warps>>>(spread, step, out), printf(",%.1f", result());
        rewriteLocal<Stores><<<1, 32 * warps>>>(spread, step, out), printf(",%.1f", result());
        rewriteLocal<Loads | Stores><<<1, 32 * warps>>>(spread, step, out), printf(",,%.1f\n", result());
      }
  return cudaDeviceSynchronize();
}
