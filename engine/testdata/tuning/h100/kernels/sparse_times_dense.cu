// Sparse rows (padded to `pitch` entries) times a dense matrix; x runs over the dense columns.
extern "C" __global__ void sparse_times_dense(float *out, const int *length, const int *column, const float *value, const float *dense, int pitch) {
  int row = blockIdx.x * blockDim.y + threadIdx.y, x = threadIdx.x, width = blockDim.x;
  float sum = 0;
  for (int k = row * pitch; k < row * pitch + length[row]; k++) sum += value[k] * dense[column[k] * width + x];
  out[row * width + x] = sum;
}
