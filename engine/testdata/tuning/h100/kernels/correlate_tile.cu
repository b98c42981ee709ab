// The input is padded by width - 1 elements.
extern "C" __global__ void correlate_tile(float *out, const float *in, const float *mask, int width) {
  extern __shared__ float tile[];
  int base = blockIdx.x * blockDim.x;
  for (int j = threadIdx.x; j < blockDim.x + width - 1; j += blockDim.x) tile[j] = in[base + j];
  __syncthreads();
  float sum = 0;
  for (int k = 0; k < width; k++) sum += tile[threadIdx.x + k] * mask[k];
  out[base + threadIdx.x] = sum;
}
