extern "C" __global__ void filter5_apron(float *out, const float *in, const float *mask, int n) {
  __shared__ float tile[20][20], m[25];
  int t = threadIdx.y * 16 + threadIdx.x, x0 = blockIdx.x * 16, y0 = blockIdx.y * 16;
  if (t < 25) m[t] = mask[t];
  for (int j = t; j < 400; j += 256) {
    int y = y0 + j / 20 - 2, x = x0 + j % 20 - 2;
    tile[j / 20][j % 20] = x >= 0 && x < n && y >= 0 && y < n ? in[y * n + x] : 0;
  }
  __syncthreads();
  float sum = 0;
  for (int r = 0; r < 5; r++)
    for (int c = 0; c < 5; c++) sum += m[r * 5 + c] * tile[threadIdx.y + r][threadIdx.x + c];
  out[(y0 + threadIdx.y) * n + x0 + threadIdx.x] = sum;
}
