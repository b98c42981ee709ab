// Absolute Laplacian of a byte image through a shared tile with a halo.
extern "C" __global__ void laplacian_byte_tile(unsigned char *out, const unsigned char *in, int w, int h) {
  __shared__ unsigned char tile[18][18];
  int tx = threadIdx.x, ty = threadIdx.y, x0 = blockIdx.x * 16, y0 = blockIdx.y * 16;
  for (int k = ty * 16 + tx; k < 18 * 18; k += 256) {
    int x = min(max(x0 + k % 18 - 1, 0), w - 1), y = min(max(y0 + k / 18 - 1, 0), h - 1);
    tile[k / 18][k % 18] = in[y * w + x];
  }
  __syncthreads();
  int v = 4 * tile[ty + 1][tx + 1] - tile[ty][tx + 1] - tile[ty + 2][tx + 1] - tile[ty + 1][tx] - tile[ty + 1][tx + 2];
  out[(y0 + ty) * w + x0 + tx] = min(abs(v), 255);
}
