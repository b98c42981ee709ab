// Standard deviation of each column, by Welford's running update.
extern "C" __global__ void welford_f64(double *out, const double *in, int rows, int columns) {
  int c = blockIdx.x * blockDim.x + threadIdx.x;
  if (c >= columns) return;
  double mean = 0, squares = 0;
  for (int r = 0; r < rows; r++) {
    double x = in[r * columns + c], delta = x - mean;
    mean += delta / (r + 1);
    squares += delta * (x - mean);
  }
  out[c] = sqrt(squares / (rows - 1));
}
