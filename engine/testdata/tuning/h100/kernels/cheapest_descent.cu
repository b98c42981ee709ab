// One block finds the cheapest way down one grid, a row at a time.
extern "C" __global__ void cheapest_descent(int *out, const int *cost, int rows) {
  __shared__ int s[2][256];
  int t = threadIdx.x;
  s[0][t] = 0;
  for (int r = 0; r < rows; r++) {
    __syncthreads();
    const int *prev = s[r % 2];
    s[1 - r % 2][t] = cost[(blockIdx.x * rows + r) * 256 + t] + min(prev[t], min(prev[max(t - 1, 0)], prev[min(t + 1, 255)]));
  }
  out[blockIdx.x * blockDim.x + threadIdx.x] = s[rows % 2][t];
}
