// Valid 1-D convolution with the signal and the taps both in dynamic shared memory.
extern "C" __global__ void conv1d_staged_taps(float *out, const float *in, const float *taps, int m) {
  extern __shared__ float s[];
  float *signal = s + m;
  int t = threadIdx.x, base = blockIdx.x * blockDim.x;
  for (int j = t; j < m; j += blockDim.x) s[j] = taps[j];
  for (int j = t; j < blockDim.x + m - 1; j += blockDim.x) signal[j] = in[base + j];
  __syncthreads();
  float sum = 0;
  for (int j = 0; j < m; j++) sum += signal[t + j] * s[m - 1 - j];
  out[base + t] = sum;
}
