extern "C" __global__ void transpose_wide_tile(float *out, const float *in, int n) {
  __shared__ float tile[96][97];
  int x0 = blockIdx.x * 96, y0 = blockIdx.y * 96;
  for (int r = 0; r < 96; r++) tile[r][threadIdx.x] = in[(y0 + r) * n + x0 + threadIdx.x];
  __syncthreads();
  for (int r = 0; r < 96; r++) out[(x0 + r) * n + y0 + threadIdx.x] = tile[threadIdx.x][r];
}
