extern "C" __global__ void local_reverse(int *out, const int *in, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, sums[16], sum = 0;
  for (int k = 0; k < n; k++) sums[k] = sum += in[i * n + k];
  for (int k = 0; k < n; k++) out[i * n + k] = sums[n - 1 - k];
}
