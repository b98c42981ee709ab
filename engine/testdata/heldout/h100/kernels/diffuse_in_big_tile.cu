// Smooths a 4096-cell ring for several steps between two shared buffers.
extern "C" __global__ void diffuse_in_big_tile(int *out, const int *in, int steps) {
  __shared__ int s[2][4096];
  int base = blockIdx.x * 4096;
  for (int j = threadIdx.x; j < 4096; j += blockDim.x) s[0][j] = in[base + j];
  __syncthreads();
  for (int k = 0; k < steps; k++) {
    const int *old = s[k % 2];
    for (int j = threadIdx.x; j < 4096; j += blockDim.x)
      s[1 - k % 2][j] = (old[(j + 4095) % 4096] + 2 * old[j] + old[(j + 1) % 4096]) / 4;
    __syncthreads();
  }
  for (int j = threadIdx.x; j < 4096; j += blockDim.x) out[base + j] = s[steps % 2][j];
}
