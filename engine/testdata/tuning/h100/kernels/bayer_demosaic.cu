// Bilinear interpolation of an RGGB sensor image.
extern "C" __global__ void bayer_demosaic(uchar4 *out, const unsigned char *raw, int width, int height) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < 1 || y < 1 || x >= width - 1 || y >= height - 1) return;
  const unsigned char *p = raw + y * width + x;
  int across = (p[-1] + p[1]) / 2, down = (p[-width] + p[width]) / 2, r, g, b;
  if (x % 2 == y % 2) {
    int corners = (p[-width - 1] + p[-width + 1] + p[width - 1] + p[width + 1]) / 4;
    r = y % 2 ? corners : p[0];
    g = (across + down) / 2;
    b = y % 2 ? p[0] : corners;
  } else {
    r = y % 2 ? down : across;
    g = p[0];
    b = y % 2 ? across : down;
  }
  out[y * width + x] = make_uchar4(r, g, b, 255);
}
