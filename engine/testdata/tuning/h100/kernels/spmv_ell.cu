extern "C" __global__ void spmv_ell(float *y, const float *values, const int *columns, const float *x, int rows, int width) {
  int row = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = 0;
  for (int j = 0; j < width; j++) sum += values[j * rows + row] * x[columns[j * rows + row]];
  y[row] = sum;
}
