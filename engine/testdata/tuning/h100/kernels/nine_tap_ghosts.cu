__constant__ float coeff[9] = {1, -2, 3, -4, 5, -4, 3, -2, 1};
extern "C" __global__ void nine_tap_ghosts(float *out, const float *in, int n) {
  __shared__ float s[264];
  int t = threadIdx.x, i = blockIdx.x * blockDim.x + threadIdx.x;
  s[t + 4] = in[i];
  if (t < 4) {
    s[t] = i >= 4 ? in[i - 4] : 0;
    s[t + 260] = i + 256 < n ? in[i + 256] : 0;
  }
  __syncthreads();
  float sum = 0;
  for (int k = 0; k < 9; k++) sum += coeff[k] * s[t + k];
  out[i] = sum;
}
