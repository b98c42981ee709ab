// Each thread keeps an 8 x 8 patch of the product in registers.
extern "C" __global__ void outer_patches(float *c, const float *a, const float *b, int n, int depth) {
  int x = (blockIdx.x * blockDim.x + threadIdx.x) * 8, y = (blockIdx.y * blockDim.y + threadIdx.y) * 8;
  float acc[8][8] = {};
  for (int k = 0; k < depth; k++)
    for (int r = 0; r < 8; r++)
      for (int s = 0; s < 8; s++) acc[r][s] += a[k * n + y + r] * b[k * n + x + s];
  for (int r = 0; r < 8; r++)
    for (int s = 0; s < 8; s++) c[(y + r) * n + x + s] = acc[r][s];
}
