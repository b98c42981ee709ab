__constant__ float mask[5][5] = {{1, 4, 6, 4, 1}, {4, 16, 24, 16, 4}, {6, 24, 36, 24, 6}, {4, 16, 24, 16, 4}, {1, 4, 6, 4, 1}};
extern "C" __global__ void conv2d_constant(float *out, const float *in, int n) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  float sum = 0;
  for (int r = 0; r < 5; r++)
    for (int c = 0; c < 5; c++)
      sum += mask[r][c] * in[min(max(y + r - 2, 0), n - 1) * n + min(max(x + c - 2, 0), n - 1)];
  out[y * n + x] = sum;
}
