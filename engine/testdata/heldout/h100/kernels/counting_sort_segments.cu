// Counting sort of one segment per block, for keys below 64.
extern "C" __global__ void counting_sort_segments(int *out, const int *in, int length) {
  __shared__ int count[64], start[64];
  int t = threadIdx.x, base = blockIdx.x * length;
  if (t < 64) count[t] = 0;
  __syncthreads();
  for (int j = t; j < length; j += blockDim.x) atomicAdd(&count[in[base + j]], 1);
  __syncthreads();
  if (t == 0)
    for (int k = 0, sum = 0; k < 64; k++) {
      start[k] = sum;
      sum += count[k];
    }
  __syncthreads();
  for (int j = t; j < length; j += blockDim.x) {
    int key = in[base + j];
    out[base + atomicAdd(&start[key], 1)] = key;
  }
}
