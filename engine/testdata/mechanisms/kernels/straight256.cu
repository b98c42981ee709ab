// 256 instructions with no loop, so each is fetched cold.
extern "C" __global__ void straight256(unsigned *out, unsigned a) {
  float x = threadIdx.x, y = x + 1, z = x + 2, w = x + 3;
#pragma unroll
  for (int k = 0; k < 64; k++) x += 1, y += 2, z += 3, w += 4;
  out[blockIdx.x * blockDim.x + threadIdx.x] = x + y + z + w + a;
}
