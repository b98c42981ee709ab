__constant__ float mask[7][7] = {{1, 2, 3, 4, 3, 2, 1}, {2, 3, 4, 5, 4, 3, 2}, {3, 4, 5, 6, 5, 4, 3}, {4, 5, 6, 7, 6, 5, 4}, {3, 4, 5, 6, 5, 4, 3}, {2, 3, 4, 5, 4, 3, 2}, {1, 2, 3, 4, 3, 2, 1}};
// A block loads 32x32 inputs, and its inner threads compute 26x26 outputs.
extern "C" __global__ void conv2d_inner_tile(float *out, const float *in, int n) {
  __shared__ float tile[32][32];
  int tx = threadIdx.x, ty = threadIdx.y, x = blockIdx.x * 26 + tx - 3, y = blockIdx.y * 26 + ty - 3;
  bool inside = x >= 0 && x < n && y >= 0 && y < n;
  tile[ty][tx] = inside ? in[y * n + x] : 0;
  __syncthreads();
  if (inside && tx >= 3 && tx < 29 && ty >= 3 && ty < 29) {
    float sum = 0;
    for (int r = 0; r < 7; r++)
      for (int c = 0; c < 7; c++) sum += mask[r][c] * tile[ty + r - 3][tx + c - 3];
    out[y * n + x] = sum;
  }
}
