extern "C" __global__ void median_window(unsigned char *out, const unsigned char *in, int n, int radius) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y, count = 0;
  unsigned char window[25];
  for (int row = max(y - radius, 0); row <= min(y + radius, n - 1); row++)
    for (int col = max(x - radius, 0); col <= min(x + radius, n - 1); col++) window[count++] = in[row * n + col];
  for (int i = 0; i <= count / 2; i++)
    for (int j = i + 1; j < count; j++)
      if (window[j] < window[i]) {
        unsigned char t = window[i];
        window[i] = window[j], window[j] = t;
      }
  out[y * n + x] = window[count / 2];
}
