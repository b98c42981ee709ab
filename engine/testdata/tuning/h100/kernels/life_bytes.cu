extern "C" __global__ void life_bytes(unsigned char *out, const unsigned char *in, int n) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y, alive = 0;
  for (int r = -1; r <= 1; r++)
    for (int c = -1; c <= 1; c++)
      if (r || c) alive += in[(y + r + n) % n * n + (x + c + n) % n];
  out[y * n + x] = alive == 3 || (alive == 2 && in[y * n + x]);
}
