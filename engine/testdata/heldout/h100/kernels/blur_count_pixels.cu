// Averages the pixels of a square window that lie inside the image.
extern "C" __global__ void blur_count_pixels(unsigned char *out, const unsigned char *in, int w, int h, int r) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= w || y >= h) return;
  int sum = 0, pixels = 0;
  for (int row = y - r; row <= y + r; row++)
    for (int col = x - r; col <= x + r; col++)
      if (row >= 0 && row < h && col >= 0 && col < w) {
        sum += in[row * w + col];
        pixels++;
      }
  out[y * w + x] = sum / pixels;
}
