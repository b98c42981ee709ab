extern "C" __global__ void polynomial_product(int *c, const int *a, const int *b, int n, int m) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n + m - 1) return;
  int sum = 0;
  for (int k = max(0, i - n + 1); k <= min(i, m - 1); k++) sum += a[i - k] * b[k];
  c[i] = sum;
}
