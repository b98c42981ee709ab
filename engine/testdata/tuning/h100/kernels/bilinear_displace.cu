// Samples an image at displaced positions; displacements are in quarter pixels.
extern "C" __global__ void bilinear_displace(float *out, const float *image, const int *dx, const int *dy, int n) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y, i = y * n + x;
  float u = x + 0.25f * dx[i], v = y + 0.25f * dy[i], fu = u - floorf(u), fv = v - floorf(v);
  int x0 = (int)u % n, y0 = (int)v % n, x1 = min(x0 + 1, n - 1), y1 = min(y0 + 1, n - 1);
  float top = (1 - fu) * image[y0 * n + x0] + fu * image[y0 * n + x1];
  float bottom = (1 - fu) * image[y1 * n + x0] + fu * image[y1 * n + x1];
  out[i] = (1 - fv) * top + fv * bottom;
}
