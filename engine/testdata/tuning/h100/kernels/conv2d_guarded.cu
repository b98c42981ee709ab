extern "C" __global__ void conv2d_guarded(float *out, const float *in, const float *filter, int n) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= n || y >= n) return;
  float sum = 0;
  for (int r = -2; r <= 2; r++)
    for (int c = -2; c <= 2; c++)
      if (y + r >= 0 && y + r < n && x + c >= 0 && x + c < n) sum += filter[(r + 2) * 5 + c + 2] * in[(y + r) * n + x + c];
  out[y * n + x] = sum;
}
