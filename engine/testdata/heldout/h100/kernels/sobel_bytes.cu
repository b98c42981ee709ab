extern "C" __global__ void sobel_bytes(unsigned char *out, const unsigned char *in, int width, int height) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < 1 || y < 1 || x >= width - 1 || y >= height - 1) return;
  const unsigned char *up = in + (y - 1) * width + x, *level = up + width, *down = level + width;
  int across = up[1] + 2 * level[1] + down[1] - up[-1] - 2 * level[-1] - down[-1];
  int along = down[-1] + 2 * down[0] + down[1] - up[-1] - 2 * up[0] - up[1];
  out[y * width + x] = min(abs(across) + abs(along), 255);
}
