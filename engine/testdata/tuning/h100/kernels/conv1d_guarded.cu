extern "C" __global__ void conv1d_guarded(float *out, const float *in, const float *taps, int n, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, start = i - count / 2;
  float sum = 0;
  for (int k = 0; k < count; k++)
    if (start + k >= 0 && start + k < n) sum += in[start + k] * taps[k];
  out[i] = sum;
}
