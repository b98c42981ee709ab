extern "C" __global__ void spmv_row_per_warp(double *y, const double *values, const int *columns, const double *x, const int *lengths, int pitch) {
  int row = (blockIdx.x * blockDim.x + threadIdx.x) / 32, lane = threadIdx.x % 32, end = row * pitch + lengths[row];
  double sum = 0;
  for (int j = row * pitch + lane; j < end; j += 32) sum += values[j] * x[columns[j]];
  for (int d = 16; d > 0; d /= 2) sum += __shfl_down_sync(~0u, sum, d);
  if (lane == 0) y[row] = sum;
}
