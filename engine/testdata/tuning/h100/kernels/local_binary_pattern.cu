extern "C" __global__ void local_binary_pattern(unsigned char *out, const unsigned char *in, int n) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y, code = 0;
  if (x < 1 || y < 1 || x >= n - 1 || y >= n - 1) return;
  for (int r = -1; r <= 1; r++)
    for (int c = -1; c <= 1; c++)
      if (r || c) code = code * 2 + (in[(y + r) * n + x + c] >= in[y * n + x]);
  out[y * n + x] = code;
}
