extern "C" __global__ void integrate_f64(double *out, int steps, double h) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  double sum = 0;
  for (int k = 0; k < steps; k++) {
    double x = (i * steps + k + 0.5) * h;
    sum += 4 / (1 + x * x);
  }
  out[i] = sum;
}
