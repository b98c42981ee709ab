__constant__ float mask[3][3][3] = {{{1, 2, 1}, {2, 4, 2}, {1, 2, 1}}, {{2, 4, 2}, {4, 8, 4}, {2, 4, 2}}, {{1, 2, 1}, {2, 4, 2}, {1, 2, 1}}};
extern "C" __global__ void conv3d_cube(float *out, const float *in, int n) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  int z = blockIdx.z * blockDim.z + threadIdx.z;
  if (x < 1 || y < 1 || z < 1 || x >= n - 1 || y >= n - 1 || z >= n - 1) return;
  float sum = 0;
  for (int k = 0; k < 3; k++)
    for (int j = 0; j < 3; j++)
      for (int i = 0; i < 3; i++) sum += mask[k][j][i] * in[((z + k - 1) * n + y + j - 1) * n + x + i - 1];
  out[(z * n + y) * n + x] = sum;
}
