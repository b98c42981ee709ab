extern "C" __global__ void spmv_row_per_thread(float *y, const float *values, const int *columns, const float *x, const int *lengths, int pitch) {
  int row = blockIdx.x * blockDim.x + threadIdx.x, start = row * pitch, end = start + lengths[row];
  float sum = 0;
  for (int j = start; j < end; j++) sum += values[j] * x[columns[j]];
  y[row] = sum;
}
