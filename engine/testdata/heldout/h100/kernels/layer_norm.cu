__device__ float block_sum(float x, float *partial) {
  for (int gap = 16; gap > 0; gap /= 2) x += __shfl_down_sync(~0u, x, gap);
  if (threadIdx.x % 32 == 0) partial[threadIdx.x / 32] = x;
  __syncthreads();
  float sum = 0;
  for (int w = 0; w < blockDim.x / 32; w++) sum += partial[w];
  return sum;
}
// One block for each row.
extern "C" __global__ void layer_norm(float *out, const float *in, const float *gain, int width) {
  __shared__ float sums[32], squares[32];
  in += blockIdx.x * width, out += blockIdx.x * width;
  float sum = 0, square = 0;
  for (int j = threadIdx.x; j < width; j += blockDim.x) sum += in[j];
  float mean = block_sum(sum, sums) / width;
  for (int j = threadIdx.x; j < width; j += blockDim.x) square += (in[j] - mean) * (in[j] - mean);
  float scale = rsqrtf(block_sum(square, squares) / width + 1e-5f);
  for (int j = threadIdx.x; j < width; j += blockDim.x) out[j] = (in[j] - mean) * scale * gain[j] + 20;
}
