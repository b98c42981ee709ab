__constant__ int binomial[5] = {1, 4, 6, 4, 1};
extern "C" __global__ void binomial_vertical(int *out, const int *in, int n) {
  __shared__ int tile[20][32];
  int x = blockIdx.x * blockDim.x + threadIdx.x, y0 = blockIdx.y * 16;
  for (int r = threadIdx.y; r < 20; r += 8) tile[r][threadIdx.x] = in[min(max(y0 + r - 2, 0), n - 1) * n + x];
  __syncthreads();
  for (int r = threadIdx.y; r < 16; r += 8) {
    int sum = 0;
    for (int k = 0; k < 5; k++) sum += binomial[k] * tile[r + k][threadIdx.x];
    out[(y0 + r) * n + x] = sum;
  }
}
