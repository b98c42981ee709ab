#include "common.h"

__device__ unsigned fibonacci(unsigned n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
__device__ __noinline__ unsigned odd_steps(unsigned n);
__device__ __noinline__ unsigned even_steps(unsigned n) { return n == 0 ? 1 : 3 * odd_steps(n - 1) + n; }
__device__ __noinline__ unsigned odd_steps(unsigned n) { return n == 0 ? 2 : even_steps(n - 1) ^ n * n; }

__device__ unsigned subsets(const unsigned *items, int count, unsigned *deepest) {
  unsigned own[2] = {items[0] >> 24, 0}, total = own[0];
  for (int i = 1; i < count; i++) total += subsets(items + i, count - i, &own[i % 2]) * 3 + own[1];
  *deepest += count;
  return total + own[0];
}

KERNEL(recursion) {
  unsigned t = THREAD, deepest = 0;
  out[3 * t] = fibonacci(t % 11);
  out[3 * t + 1] = even_steps(t % 23);
  out[3 * t + 2] = subsets(in + t, t % 5 + 1, &deepest) + deepest;
}

__device__ int primes[] = {2, 3, 5, 7};
__device__ int *middle = &primes[2];
__device__ const char *const seasons[] = {"spring", "summer", "autumn", "winter"};

KERNEL(initialised_pointers) { out[THREAD] = middle[THREAD % 2] * 1000 + seasons[THREAD % 4][THREAD % 6]; }
