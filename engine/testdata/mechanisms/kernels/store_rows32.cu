// Each thread writes consecutive words.
extern "C" __global__ void store_rows32(int *out, int steps) {
  int *p = out + (blockIdx.x * blockDim.x + threadIdx.x) * 32;
#pragma unroll 1
  for (int k = 0; k < steps; k++, p += gridDim.x * blockDim.x * 32)
    for (int j = 0; j < 32; j++) p[j] = k + j;
}
