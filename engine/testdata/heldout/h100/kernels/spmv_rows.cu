// Each row has room for `pitch` entries, and uses a varying number of them.
extern "C" __global__ void spmv_rows(float *y, const float *values, const int *columns, const int *lengths, const float *x, int pitch) {
  int row = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = 0;
  for (int j = row * pitch; j < row * pitch + lengths[row]; j++) sum += values[j] * x[columns[j]];
  y[row] = sum;
}
