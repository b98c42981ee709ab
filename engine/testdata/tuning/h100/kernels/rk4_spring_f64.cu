// Fourth-order Runge-Kutta for a damped spring with a cubic term.
__device__ double force(double x, double v) { return -x - 0.1 * x * x * x - 0.2 * v; }
extern "C" __global__ void rk4_spring_f64(double *out, const double *start, double h, int steps) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  double x = start[i] * 0.01, v = 0;
  for (int s = 0; s < steps; s++) {
    double a1 = force(x, v);
    double v2 = v + 0.5 * h * a1, a2 = force(x + 0.5 * h * v, v2);
    double v3 = v + 0.5 * h * a2, a3 = force(x + 0.5 * h * v2, v3);
    double v4 = v + h * a3, a4 = force(x + h * v3, v4);
    x += h / 6 * (v + 2 * v2 + 2 * v3 + v4);
    v += h / 6 * (a1 + 2 * a2 + 2 * a3 + a4);
  }
  out[i] = x * x + v * v;
}
