extern "C" __global__ void conv2d_shared(float *out, const float *in, const float *mask, int n) {
  __shared__ float tile[20][20], weights[25];
  int t = threadIdx.y * 16 + threadIdx.x;
  if (t < 25) weights[t] = mask[t];
  for (int i = t; i < 400; i += 256) {
    int x = blockIdx.x * 16 + i % 20 - 2, y = blockIdx.y * 16 + i / 20 - 2;
    tile[i / 20][i % 20] = x >= 0 && x < n && y >= 0 && y < n ? in[y * n + x] : 0;
  }
  __syncthreads();
  float sum = 0;
  for (int r = 0; r < 5; r++)
    for (int c = 0; c < 5; c++) sum += weights[r * 5 + c] * tile[threadIdx.y + r][threadIdx.x + c];
  out[(blockIdx.y * 16 + threadIdx.y) * n + blockIdx.x * 16 + threadIdx.x] = sum;
}
