__constant__ int table[16384];
extern "C" __global__ void constant_read(int *out, int lanes, int step, int mask, int steps) {
  int at = threadIdx.x & lanes, sum = 0;
#pragma unroll 8
  for (int k = 0; k < steps; k++, at += step) sum += table[at & mask];
  out[blockIdx.x * blockDim.x + threadIdx.x] = sum;
}
