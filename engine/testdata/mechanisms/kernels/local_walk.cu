// A local array whose index is known only at run time.
extern "C" __global__ void local_walk(int *out, int lanes, int steps) {
  int a[32], sum = 0;
  for (int k = 0; k < 32; k++) a[k] = k;
#pragma unroll 4
  for (int k = 0; k < steps; k++) sum += a[(k + (threadIdx.x & lanes)) & 31]++;
  out[blockIdx.x * blockDim.x + threadIdx.x] = sum;
}
