extern "C" __global__ void bitonic_warp(int *a) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, lane = i % 32, x = a[i];
  for (int k = 2; k <= 32; k *= 2)
    for (int j = k / 2; j > 0; j /= 2) {
      int y = __shfl_xor_sync(~0u, x, j);
      x = ((lane & j) == 0) == ((lane & k) == 0) ? min(x, y) : max(x, y);
    }
  a[i] = x;
}
