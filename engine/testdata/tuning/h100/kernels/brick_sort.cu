extern "C" __global__ void brick_sort(int *a) {
  extern __shared__ int s[];
  int t = threadIdx.x, n = 2 * blockDim.x, base = blockIdx.x * n;
  s[t] = a[base + t], s[t + blockDim.x] = a[base + t + blockDim.x];
  __syncthreads();
  for (int phase = 0; phase < n; phase++) {
    int i = 2 * t + (phase & 1);
    if (i + 1 < n && s[i] > s[i + 1]) {
      int x = s[i];
      s[i] = s[i + 1], s[i + 1] = x;
    }
    __syncthreads();
  }
  a[base + t] = s[t], a[base + t + blockDim.x] = s[t + blockDim.x];
}
