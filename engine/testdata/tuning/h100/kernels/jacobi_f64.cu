extern "C" __global__ void jacobi_f64(double *out, const double *in, int n) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y, i = y * n + x;
  if (x > 0 && y > 0 && x < n - 1 && y < n - 1) out[i] = 0.25 * (in[i - 1] + in[i + 1] + in[i - n] + in[i + n]);
}
