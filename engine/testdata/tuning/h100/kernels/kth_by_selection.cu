extern "C" __global__ void kth_by_selection(int *out, const int *in, int len, int kth) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, a[32];
  for (int k = 0; k < len; k++) a[k] = in[i * len + k];
  for (int k = 0; k <= kth; k++) {
    int m = k;
    for (int j = k + 1; j < len; j++)
      if (a[j] < a[m]) m = j;
    int v = a[m];
    a[m] = a[k];
    a[k] = v;
  }
  out[i] = a[kth];
}
