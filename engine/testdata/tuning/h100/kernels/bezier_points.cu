// De Casteljau's algorithm on one curve per thread, with up to 16 control values.
extern "C" __global__ void bezier_points(float *out, const float *control, int n, int count, float t) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  float p[16];
  for (int k = 0; k < count; k++) p[k] = control[k * n + i];
  for (int level = count - 1; level > 0; level--)
    for (int k = 0; k < level; k++) p[k] += t * (p[k + 1] - p[k]);
  out[i] = p[0];
}
