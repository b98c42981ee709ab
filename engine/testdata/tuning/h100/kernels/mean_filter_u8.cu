extern "C" __global__ void mean_filter_u8(unsigned char *out, const unsigned char *in, int w, int h, int radius) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y, sum = 0, count = 0;
  if (x >= w || y >= h) return;
  for (int r = y - radius; r <= y + radius; r++)
    for (int c = x - radius; c <= x + radius; c++)
      if (r >= 0 && r < h && c >= 0 && c < w) sum += in[r * w + c], count++;
  out[y * w + x] = sum / count;
}
