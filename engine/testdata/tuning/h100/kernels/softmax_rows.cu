// One warp for each row.
extern "C" __global__ void softmax_rows(float *out, const float *in, int width) {
  int row = (blockIdx.x * blockDim.x + threadIdx.x) / 32, lane = threadIdx.x % 32;
  in += row * width, out += row * width;
  float top = -1e30f, sum = 0;
  for (int j = lane; j < width; j += 32) top = fmaxf(top, in[j]);
  for (int gap = 16; gap > 0; gap /= 2) top = fmaxf(top, __shfl_xor_sync(~0u, top, gap));
  for (int j = lane; j < width; j += 32) sum += __expf(in[j] - top);
  for (int gap = 16; gap > 0; gap /= 2) sum += __shfl_xor_sync(~0u, sum, gap);
  for (int j = lane; j < width; j += 32) out[j] = __expf(in[j] - top) / sum;
}
