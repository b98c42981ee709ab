// Sparse matrix times vector in column-major ELL form; each row has its own length.
extern "C" __global__ void ell_skip_padding(float *y, const float *values, const int *cols, const int *lengths, const float *x, int rows) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= rows) return;
  float sum = 0;
  for (int k = 0; k < lengths[i]; k++) sum += values[k * rows + i] * x[cols[k * rows + i]];
  y[i] = sum;
}
