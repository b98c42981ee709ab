// A loop of 1024 instructions: does it fit the instruction cache?
extern "C" __global__ void long_loop1024(unsigned *out, int steps) {
  float x = threadIdx.x, y = x + 1, z = x + 2, w = x + 3;
#pragma unroll 1
  for (int i = 0; i < steps; i++)
#pragma unroll
    for (int k = 0; k < 256; k++) x += 1, y += 2, z += 3, w += 4;
  out[blockIdx.x * blockDim.x + threadIdx.x] = x + y + z + w;
}
