extern "C" __global__ void laplace_sweep_f64(double *out, const double *u, int n) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y, p = y * n + x;
  if (x > 0 && y > 0 && x < n - 1 && y < n - 1) out[p] = 0.25 * (u[p - 1] + u[p + 1] + u[p - n] + u[p + n]);
}
