// Block-sparse matrix of 4x4 blocks, `per_row` in each block row; one thread per scalar row.
extern "C" __global__ void spmv_blocks4(float *y, const int *column, const float *blocks, const float *x, int per_row) {
  int row = blockIdx.x * blockDim.x + threadIdx.x, first = row / 4 * per_row;
  float sum = 0;
  for (int b = first; b < first + per_row; b++) {
    int col = column[b] * 4;
    for (int k = 0; k < 4; k++) sum += blocks[b * 16 + row % 4 * 4 + k] * x[col + k];
  }
  y[row] = sum;
}
