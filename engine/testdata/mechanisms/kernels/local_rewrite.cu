// A few words of a local array, written again and again.
extern "C" __global__ void local_rewrite(int *out, int mask, int steps) {
  int a[64];
#pragma unroll 4
  for (int k = 0; k < steps; k++) a[k & mask] = k;
  out[blockIdx.x * blockDim.x + threadIdx.x] = a[steps & mask];
}
