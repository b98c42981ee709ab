// Each thread computes 4 rows of one column of a 32 x 32 tile.
extern "C" __global__ void matmul_f64(double *c, const double *a, const double *b, int n) {
  __shared__ double as[32][32], bs[32][32];
  int x = threadIdx.x, y = threadIdx.y, row = blockIdx.y * 32, column = blockIdx.x * 32 + x;
  double sums[4] = {};
  for (int k0 = 0; k0 < n; k0 += 32) {
    for (int r = y; r < 32; r += 8) as[r][x] = a[(row + r) * n + k0 + x], bs[r][x] = b[(k0 + r) * n + column];
    __syncthreads();
    for (int k = 0; k < 32; k++)
      for (int i = 0; i < 4; i++) sums[i] += as[y + 8 * i][k] * bs[k][x];
    __syncthreads();
  }
  for (int i = 0; i < 4; i++) c[(row + y + 8 * i) * n + column] = sums[i];
}
