// Follows one trajectory of the Lorenz system per thread with Euler steps.
extern "C" __global__ void lorenz_euler_f64(double *out, const double *start, double dt, int steps) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  double x = start[3 * i], y = start[3 * i + 1], z = start[3 * i + 2];
  for (int k = 0; k < steps; k++) {
    double dx = 10 * (y - x), dy = x * (28 - z) - y, dz = x * y - 8.0 / 3.0 * z;
    x += dt * dx;
    y += dt * dy;
    z += dt * dz;
  }
  out[i] = z;
}
