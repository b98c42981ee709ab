extern "C" __global__ void gram_matrix_f64(double *g, const double *a, int rows, int n) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  double sum = 0;
  for (int k = 0; k < rows; k++) sum += a[k * n + y] * a[k * n + x];
  g[y * n + x] = sum;
}
