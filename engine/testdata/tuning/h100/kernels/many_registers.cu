// Many sums in registers leave room for few warps.
extern "C" __global__ void many_registers(float *out, const float *in, int steps) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, threads = gridDim.x * blockDim.x;
  float sums[96] = {}, all = 0;
  for (int k = 0; k < steps; k++) {
    float x = in[k * threads + i];
    for (int j = 0; j < 96; j++) sums[j] += x * (j + 1);
  }
  for (int j = 0; j < 96; j++) all = fmaxf(all, sums[j]);
  out[i] = all;
}
