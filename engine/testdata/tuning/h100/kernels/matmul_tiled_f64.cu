extern "C" __global__ void matmul_tiled_f64(double *c, const double *a, const double *b, int n) {
  __shared__ double left[16][16], right[16][16];
  int tx = threadIdx.x, ty = threadIdx.y, row = blockIdx.y * 16 + ty, col = blockIdx.x * 16 + tx;
  double sum = 0;
  for (int t = 0; t < n; t += 16) {
    left[ty][tx] = a[row * n + t + tx], right[ty][tx] = b[(t + ty) * n + col];
    __syncthreads();
    for (int k = 0; k < 16; k++) sum += left[ty][k] * right[k][tx];
    __syncthreads();
  }
  c[row * n + col] = sum;
}
