extern "C" __global__ void circular_convolve(float *out, const float *x, const float *h, int n, int taps) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = 0;
  for (int k = 0; k < taps; k++) sum += h[k] * x[(i - k) & (n - 1)];
  out[i] = sum;
}
