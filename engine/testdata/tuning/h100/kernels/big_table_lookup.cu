// Each block copies a 48 KiB table to shared memory, so few blocks fit on a multiprocessor.
extern "C" __global__ void big_table_lookup(float *out, const int *index, const float *table, int n) {
  __shared__ float copy[12288];
  for (int k = threadIdx.x; k < 12288; k += blockDim.x) copy[k] = table[k];
  __syncthreads();
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) out[i] = copy[index[i]];
}
