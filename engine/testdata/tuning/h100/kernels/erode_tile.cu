// Grey-level erosion with a square of radius up to 4, from a shared tile of bytes.
extern "C" __global__ void erode_tile(unsigned char *out, const unsigned char *in, int n, int radius) {
  __shared__ unsigned char tile[24][24];
  int tx = threadIdx.x, ty = threadIdx.y, bx = blockIdx.x * 16, by = blockIdx.y * 16, side = 16 + 2 * radius;
  for (int j = ty; j < side; j += 16)
    for (int i = tx; i < side; i += 16) {
      int x = bx + i - radius, y = by + j - radius;
      tile[j][i] = x >= 0 && x < n && y >= 0 && y < n ? in[y * n + x] : 255;
    }
  __syncthreads();
  int darkest = 255;
  for (int j = 0; j <= 2 * radius; j++)
    for (int i = 0; i <= 2 * radius; i++) darkest = min(darkest, tile[ty + j][tx + i]);
  out[(by + ty) * n + bx + tx] = darkest;
}
