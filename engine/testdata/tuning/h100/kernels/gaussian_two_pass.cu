// Separable 7x7 blur of a 32x32 tile: rows first, then columns, both in shared memory.
__constant__ float weight[7] = {1, 6, 15, 20, 15, 6, 1};
extern "C" __global__ void gaussian_two_pass(float *out, const float *in, int n) {
  __shared__ float tile[38][38], rows[38][32];
  int tx = threadIdx.x, ty = threadIdx.y, bx = blockIdx.x * 32, by = blockIdx.y * 32;
  for (int y = ty; y < 38; y += 8)
    for (int x = tx; x < 38; x += 32)
      tile[y][x] = in[min(max(by + y - 3, 0), n - 1) * n + min(max(bx + x - 3, 0), n - 1)];
  __syncthreads();
  for (int y = ty; y < 38; y += 8) {
    float sum = 0;
    for (int k = 0; k < 7; k++) sum += weight[k] * tile[y][tx + k];
    rows[y][tx] = sum;
  }
  __syncthreads();
  for (int y = ty; y < 32; y += 8) {
    float sum = 0;
    for (int k = 0; k < 7; k++) sum += weight[k] * rows[y + k][tx];
    out[(by + y) * n + bx + tx] = sum;
  }
}
