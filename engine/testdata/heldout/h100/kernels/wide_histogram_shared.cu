// Histogram with 12000 bins, which take most of a block's shared memory.
extern "C" __global__ void wide_histogram_shared(int *bins, const int *in, int n) {
  __shared__ int own[12000];
  for (int b = threadIdx.x; b < 12000; b += blockDim.x) own[b] = 0;
  __syncthreads();
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) atomicAdd(&own[in[i]], 1);
  __syncthreads();
  for (int b = threadIdx.x; b < 12000; b += blockDim.x)
    if (own[b] > 0) atomicAdd(&bins[b], own[b]);
}
