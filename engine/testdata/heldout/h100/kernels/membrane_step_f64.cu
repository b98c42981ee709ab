// One time step of the 2-D wave equation.
extern "C" __global__ void membrane_step_f64(double *next, const double *now, const double *before, int n, double c) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < 1 || y < 1 || x >= n - 1 || y >= n - 1) return;
  int i = y * n + x;
  next[i] = 2 * now[i] - before[i] + c * (now[i - 1] + now[i + 1] + now[i - n] + now[i + n] - 4 * now[i]);
}
