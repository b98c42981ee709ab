extern "C" __global__ void simpson_arctan(double *out, int panels) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  double h = 1.0 / (gridDim.x * blockDim.x * panels), sum = 0;
  for (int k = 0; k < panels; k++) {
    double a = (i * panels + k) * h, m = a + h / 2, b = a + h;
    sum += 1 / (1 + a * a) + 4 / (1 + m * m) + 1 / (1 + b * b);
  }
  out[i] = sum * h / 6;
}
