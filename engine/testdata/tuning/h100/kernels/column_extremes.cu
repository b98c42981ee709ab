extern "C" __global__ void column_extremes(float *range, const float *a, int rows, int cols) {
  int c = blockIdx.x * blockDim.x + threadIdx.x;
  float lo = a[c], hi = lo;
  for (int r = 1; r < rows; r++) lo = fminf(lo, a[r * cols + c]), hi = fmaxf(hi, a[r * cols + c]);
  range[c] = hi - lo;
}
