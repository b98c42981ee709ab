// How atomics share L2's slices. All SMs add to two words in turn, or to random words of a small array.
#include <cstdio>

template <typename T> __global__ void hammer(T *a, int other, int words, int *cycles) {
  __syncthreads();
  long long start = clock64();
  unsigned h = blockIdx.x * 1024 + threadIdx.x;
  for (int i = 0; i < 32; i++) {
    h = (h ^ h >> 15) * 0x2C1B3C6Du + 1;
    if (words) atomicAdd(a + (h >> 8) % words, (T)3);
    else if (threadIdx.x % 32 == 0) atomicAdd(a + (i & 1) * other + (h == 77), (T)3);
  }
  __threadfence();
  __syncthreads();
  if (threadIdx.x == 0) atomicMax(cycles, (int)(clock64() - start));
}

template <typename T> int timed(int threads, T *a, int other, int words) {
  int *cycles, took;
  cudaMalloc(&cycles, 4), cudaMemset(cycles, 0, 4);
  hammer<<<132, threads>>>(a, other, words, cycles);
  cudaMemcpy(&took, cycles, 4, cudaMemcpyDeviceToHost), cudaFree(cycles);
  return took;
}

int main() {
  int *a;
  cudaMalloc(&a, 4 << 20), cudaMemset(a, 0, 4 << 20);
  timed(256, a, 0, 0);
  puts("lines apart,cycles");
  for (int line = 0; line < 64; line++) printf("%d,%d\n", line, timed(256, a, 32 * line, 0));
  puts("words,offset in bytes,int cycles,float cycles");
  for (int words : {8, 32, 64, 128, 256, 512, 1024, 4096})
    for (int at = 0; at < 2048; at += 128) printf("%d,%d,%d,%d\n", words, 4 * at, timed(64, a + at, 0, words), timed(64, (float *)a + at, 0, words));
  return cudaDeviceSynchronize();
}
