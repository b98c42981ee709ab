extern "C" __global__ void column_sums(float *out, const float *a, int rows, int columns) {
  int col = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = 0;
  for (int row = 0; row < rows; row++) sum += a[row * columns + col];
  out[col] = sum;
}
