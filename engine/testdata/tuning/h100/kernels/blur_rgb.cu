extern "C" __global__ void blur_rgb(unsigned char *out, const unsigned char *in, int n) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  for (int channel = 0; channel < 3; channel++) {
    int sum = 0;
    for (int r = -1; r <= 1; r++)
      for (int c = -1; c <= 1; c++) sum += in[3 * (min(max(y + r, 0), n - 1) * n + min(max(x + c, 0), n - 1)) + channel];
    out[3 * (y * n + x) + channel] = sum / 9;
  }
}
