extern "C" __global__ void gemv_warp_per_row(float *y, const float *__restrict__ a, const float *__restrict__ x, int width) {
  int row = (blockIdx.x * blockDim.x + threadIdx.x) / 32, lane = threadIdx.x % 32;
  float sum = 0;
  for (int j = lane; j < width; j += 32) sum += a[row * width + j] * x[j];
  for (int gap = 16; gap > 0; gap /= 2) sum += __shfl_down_sync(~0u, sum, gap);
  if (lane == 0) y[row] = sum;
}
