extern "C" __global__ void conv1d_shared(float *out, const float *in, const float *taps, int width) {
  extern __shared__ float window[];
  int start = blockIdx.x * blockDim.x;
  for (int i = threadIdx.x; i < blockDim.x + width - 1; i += blockDim.x) window[i] = in[start + i];
  __syncthreads();
  float sum = 0;
  for (int j = 0; j < width; j++) sum += taps[j] * window[threadIdx.x + j];
  out[start + threadIdx.x] = sum;
}
