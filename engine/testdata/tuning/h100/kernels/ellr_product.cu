// Rows are stored column-major, each with its own length.
extern "C" __global__ void ellr_product(float *y, const float *val, const int *col, const int *len, const float *x, int rows) {
  int r = blockIdx.x * blockDim.x + threadIdx.x;
  if (r >= rows) return;
  float sum = 0;
  for (int k = 0; k < len[r]; k++) sum += val[k * rows + r] * x[col[k * rows + r]];
  y[r] = sum;
}
