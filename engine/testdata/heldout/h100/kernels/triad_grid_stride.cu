extern "C" __global__ void triad_grid_stride(float2 *a, const float2 *b, const float2 *c, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
    a[i] = make_float2(b[i].x + 3 * c[i].x, b[i].y + 3 * c[i].y);
}
