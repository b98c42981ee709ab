extern "C" __global__ void coulomb_grid(float *potential, const float *atoms, int count, int n) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  float sum = 0;
  for (int a = 0; a < 4 * count; a += 4) {
    float dx = x - atoms[a], dy = y - atoms[a + 1], dz = atoms[a + 2] + 1;
    sum += atoms[a + 3] / sqrtf(dx * dx + dy * dy + dz * dz);
  }
  potential[y * n + x] = sum;
}
