// Double literals in float code.
extern "C" __global__ void mixed_precision(float *out, const float *in, int steps) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float x = in[i];
  for (int k = 0; k < steps; k++) x = x * 0.99 + 0.3;
  out[i] = x;
}
