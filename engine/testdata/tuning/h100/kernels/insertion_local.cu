extern "C" __global__ void insertion_local(int *out, const int *in, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, threads = gridDim.x * blockDim.x, a[32];
  for (int k = 0; k < n; k++) {
    int x = in[k * threads + i], j = k;
    for (; j > 0 && a[j - 1] > x; j--) a[j] = a[j - 1];
    a[j] = x;
  }
  for (int k = 0; k < n; k++) out[k * threads + i] = a[k];
}
