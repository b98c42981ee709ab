// Low-pass filter that keeps every `factor`-th sample.
__constant__ float taps[16] = {-1, -2, 0, 4, 9, 15, 20, 23, 23, 20, 15, 9, 4, 0, -2, -1};
extern "C" __global__ void fir_decimate(float *out, const float *in, int n, int factor) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  float sum = 0;
  for (int k = 0; k < 16; k++) sum += taps[k] * in[i * factor + k];
  out[i] = sum;
}
