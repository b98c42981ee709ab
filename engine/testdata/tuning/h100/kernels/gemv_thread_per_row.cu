extern "C" __global__ void gemv_thread_per_row(float *y, const float *a, const float *x, int width) {
  int row = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = 0;
  for (int j = 0; j < width; j++) sum += a[row * width + j] * x[j];
  y[row] = sum;
}
