// Each thread sums a piece of its own, so no load is coalesced.
extern "C" __global__ void chunk_sums(int *out, const int *in, int chunk) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, sum = 0;
  for (int k = 0; k < chunk; k++) sum += in[i * chunk + k];
  out[i] = sum;
}
