// Each thread heap-sorts up to 32 keys of its own.
__device__ void sift(int *a, int root, int end) {
  int v = a[root];
  for (int child; (child = 2 * root + 1) < end; root = child) {
    if (child + 1 < end && a[child + 1] > a[child]) child++;
    if (v >= a[child]) break;
    a[root] = a[child];
  }
  a[root] = v;
}
extern "C" __global__ void heap_sort_private(int *out, const int *in, int n, int m) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  int a[32];
  for (int k = 0; k < m; k++) a[k] = in[k * n + i];
  for (int k = m / 2 - 1; k >= 0; k--) sift(a, k, m);
  for (int k = m - 1; k >= 0; k--) {
    out[k * n + i] = a[0];
    a[0] = a[k];
    sift(a, 0, k);
  }
}
