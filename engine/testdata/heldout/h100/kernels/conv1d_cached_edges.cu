// 1-D convolution: the block's own cells come from shared memory, its halo from global memory.
__constant__ float mask[7] = {1, 3, 5, 7, 5, 3, 1};
extern "C" __global__ void conv1d_cached_edges(float *out, const float *in, int n) {
  __shared__ float tile[256];
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  tile[threadIdx.x] = in[i];
  __syncthreads();
  int start = blockIdx.x * 256;
  float sum = 0;
  for (int j = 0; j < 7; j++) {
    int at = i - 3 + j;
    if (at < 0 || at >= n) continue;
    if (at >= start && at < start + 256) sum += tile[at - start] * mask[j];
    else sum += in[at] * mask[j];
  }
  out[i] = sum;
}
