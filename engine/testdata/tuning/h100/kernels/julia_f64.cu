extern "C" __global__ void julia_f64(int *out, int n, int most) {
  int px = blockIdx.x * blockDim.x + threadIdx.x, py = blockIdx.y * blockDim.y + threadIdx.y, k = 0;
  double x = 3.0 * px / n - 1.5, y = 3.0 * py / n - 1.5;
  while (k < most && x * x + y * y < 4) {
    double t = x * x - y * y - 0.8;
    y = 2 * x * y + 0.156, x = t, k++;
  }
  out[py * n + px] = k > 8;
}
