extern "C" __global__ void prewitt_magnitude(unsigned char *out, const unsigned char *in, int w, int h) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < 1 || y < 1 || x >= w - 1 || y >= h - 1) return;
  int gx = 0, gy = 0;
  for (int d = -1; d <= 1; d++) {
    gx += in[(y + d) * w + x + 1] - in[(y + d) * w + x - 1];
    gy += in[(y + 1) * w + x + d] - in[(y - 1) * w + x + d];
  }
  out[y * w + x] = min(abs(gx) + abs(gy), 255);
}
