extern "C" __global__ void fences(int *out, int steps) {
#pragma unroll 1
  for (int k = 0; k < steps; k++) {
    out[blockIdx.x * blockDim.x + threadIdx.x] = k;
    __threadfence();
  }
}
