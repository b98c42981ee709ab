// Length of each polyline; point k of all lines is stored together.
extern "C" __global__ void path_lengths_f64(double *out, const double2 *points, int lines, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  double2 p = points[i];
  double length = 0;
  for (int k = 1; k < count; k++) {
    double2 q = points[k * lines + i];
    length += sqrt((q.x - p.x) * (q.x - p.x) + (q.y - p.y) * (q.y - p.y));
    p = q;
  }
  out[i] = length;
}
