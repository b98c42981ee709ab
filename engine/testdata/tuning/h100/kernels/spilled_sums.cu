// The launch bounds leave 32 registers for 48 sums.
extern "C" __global__ void __launch_bounds__(1024, 2) spilled_sums(float *out, const float *in, int steps) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, threads = gridDim.x * blockDim.x;
  float sums[48] = {}, all = 0;
  for (int k = 0; k < steps; k++) {
    float x = in[k * threads + i];
    for (int j = 0; j < 48; j++) sums[j] += x * (j + 1);
  }
  for (int j = 0; j < 48; j++) all += sums[j] * (j % 3);
  out[i] = all + sums[0];
}
