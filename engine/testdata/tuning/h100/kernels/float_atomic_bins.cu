extern "C" __global__ void float_atomic_bins(float *sums, const float *values, const int *bins) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  atomicAdd(&sums[bins[i]], values[i]);
}
