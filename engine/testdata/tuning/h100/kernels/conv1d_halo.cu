extern "C" __global__ void conv1d_halo(float *out, const float *in, const float *taps, int n, int count) {
  extern __shared__ float tile[];
  int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
  for (int k = t; k < blockDim.x + count - 1; k += blockDim.x) {
    int at = blockIdx.x * blockDim.x + k - count / 2;
    tile[k] = at >= 0 && at < n ? in[at] : 0;
  }
  __syncthreads();
  float sum = 0;
  for (int k = 0; k < count; k++) sum += tile[t + k] * taps[k];
  out[i] = sum;
}
