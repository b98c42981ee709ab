// Planar video frame to packed RGB; four pixels share one chroma sample.
__device__ unsigned char clamp_byte(int v) { return min(max(v, 0), 255); }
extern "C" __global__ void yuv420_to_rgb(unsigned char *rgb, const unsigned char *luma, const unsigned char *cb, const unsigned char *cr, int width, int height) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;
  int i = y * width + x, c = y / 2 * (width / 2) + x / 2;
  int l = 298 * (luma[i] - 16) + 128, u = cb[c] - 128, v = cr[c] - 128;
  rgb[3 * i] = clamp_byte((l + 409 * v) >> 8);
  rgb[3 * i + 1] = clamp_byte((l - 100 * u - 208 * v) >> 8);
  rgb[3 * i + 2] = clamp_byte((l + 516 * u) >> 8);
}
