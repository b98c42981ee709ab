// Sparse matrix times vector with sixteen lanes per row, summed by shuffles.
extern "C" __global__ void sparse_rows_half_warp(float *y, const float *values, const int *cols, const int *lengths, const float *x, int pitch) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  int row = i / 16, lane = i % 16, end = row * pitch + lengths[row];
  float sum = 0;
  for (int k = row * pitch + lane; k < end; k += 16) sum += values[k] * x[cols[k]];
  for (int step = 8; step > 0; step /= 2) sum += __shfl_down_sync(~0u, sum, step, 16);
  if (lane == 0) y[row] = sum;
}
