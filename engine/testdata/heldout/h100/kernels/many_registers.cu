// 96 live values leave room for few warps.
extern "C" __global__ void many_registers(float *out, const float *in, int rounds) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, threads = gridDim.x * blockDim.x;
  float sums[96] = {};
#pragma unroll 1
  for (int r = 0; r < rounds; r++) {
    float x = in[r * threads + i];
#pragma unroll
    for (int j = 0; j < 96; j++) sums[j] += x * (j + 1);
  }
  float best = 0;
#pragma unroll
  for (int j = 0; j < 96; j++) best = fmaxf(best, sums[j] - 300 * j);
  out[i] = best;
}
