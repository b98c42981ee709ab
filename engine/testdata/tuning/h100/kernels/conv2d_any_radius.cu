extern "C" __global__ void conv2d_any_radius(float *out, const float *in, const float *filter, int n, int radius) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y, side = 2 * radius + 1;
  float sum = 0;
  for (int dy = 0; dy < side; dy++)
    for (int dx = 0; dx < side; dx++) {
      int row = y + dy - radius, col = x + dx - radius;
      if (row >= 0 && row < n && col >= 0 && col < n) sum += in[row * n + col] * filter[dy * side + dx];
    }
  out[y * n + x] = sum;
}
