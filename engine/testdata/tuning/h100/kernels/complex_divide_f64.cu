extern "C" __global__ void complex_divide_f64(double2 *out, const double2 *a, const double2 *b, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  double2 p = a[i], q = b[i];
  double norm = q.x * q.x + q.y * q.y;
  if (norm > 0) out[i] = make_double2((p.x * q.x + p.y * q.y) / norm, (p.y * q.x - p.x * q.y) / norm);
}
