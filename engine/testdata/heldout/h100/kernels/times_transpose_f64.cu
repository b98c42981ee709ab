// C = A times the transpose of B, one element per thread.
extern "C" __global__ void times_transpose_f64(double *c, const double *a, const double *b, int n, int depth) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  double sum = 0;
  for (int k = 0; k < depth; k++) sum += a[y * depth + k] * b[x * depth + k];
  c[y * n + x] = sum;
}
