extern "C" __global__ void private_bins(int *bins, const unsigned char *in, int n) {
  int counts[16] = {};
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) counts[in[i] / 16]++;
  for (int k = 0; k < 16; k++) atomicAdd(&bins[k], counts[k]);
}
