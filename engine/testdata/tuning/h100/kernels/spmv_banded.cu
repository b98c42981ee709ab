extern "C" __global__ void spmv_banded(float *y, const float *values, const int *offsets, const float *x, int rows, int width) {
  int row = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = 0;
  for (int j = 0; j < width; j++) {
    int column = row + offsets[row * width + j] - 64;
    if (column >= 0 && column < rows) sum += values[row * width + j] * x[column];
  }
  y[row] = sum;
}
