// Each thread computes 4 x 4 of a 64 x 64 tile.
extern "C" __global__ void matmul_registers(float *c, const float *a, const float *b, int n) {
  __shared__ float as[16][68], bs[16][64];
  int t = threadIdx.x, tx = t % 16, ty = t / 16, row = blockIdx.y * 64, column = blockIdx.x * 64;
  float sums[4][4] = {};
  for (int k0 = 0; k0 < n; k0 += 16) {
    for (int j = 0; j < 4; j++) {
      as[tx][ty + 16 * j] = a[(row + ty + 16 * j) * n + k0 + tx];
      bs[t / 64 + 4 * j][t % 64] = b[(k0 + t / 64 + 4 * j) * n + column + t % 64];
    }
    __syncthreads();
    for (int k = 0; k < 16; k++)
      for (int i = 0; i < 4; i++)
        for (int j = 0; j < 4; j++) sums[i][j] += as[k][4 * ty + i] * bs[k][4 * tx + j];
    __syncthreads();
  }
  for (int i = 0; i < 4; i++)
    for (int j = 0; j < 4; j++) c[(row + 4 * ty + i) * n + column + 4 * tx + j] = sums[i][j];
}
