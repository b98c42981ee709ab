extern "C" __global__ void running_sums(float *a, int rows) {
  int col = blockIdx.x * blockDim.x + threadIdx.x, columns = gridDim.x * blockDim.x;
  for (int row = 1; row < rows; row++) a[row * columns + col] += a[(row - 1) * columns + col];
}
