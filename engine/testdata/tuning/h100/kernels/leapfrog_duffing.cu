extern "C" __global__ void leapfrog_duffing(double *x, const double *speed, double dt, int steps) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  double p = x[i], v = speed[i];
  for (int k = 0; k < steps; k++) {
    v -= dt * (p + 0.1 * p * p * p);
    p += dt * v;
  }
  x[i] = p;
}
