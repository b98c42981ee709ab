extern "C" __global__ void logistic_map(float *out, const float *in, int steps) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float x = (in[i] + 1) / 128;
  for (int k = 0; k < steps; k++) x = 2.5f * x * (1 - x);
  out[i] = x;
}
