extern "C" __global__ void dgemv_columns(double *y, const double *a, const double *x, int rows, int cols) {
  int r = blockIdx.x * blockDim.x + threadIdx.x;
  if (r >= rows) return;
  double sum = 0;
  for (int c = 0; c < cols; c++) sum += a[c * rows + r] * x[c];
  y[r] = sum;
}
