extern "C" __global__ void enlarge_twice(unsigned char *out, const unsigned char *in, int n) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  int x0 = x / 2, y0 = y / 2, x1 = min(x0 + x % 2, n - 1), y1 = min(y0 + y % 2, n - 1);
  out[y * 2 * n + x] = (in[y0 * n + x0] + in[y0 * n + x1] + in[y1 * n + x0] + in[y1 * n + x1] + 2) / 4;
}
