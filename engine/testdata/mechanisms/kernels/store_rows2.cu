// Each thread writes consecutive words.
extern "C" __global__ void store_rows2(int *out, int steps) {
  int *p = out + (blockIdx.x * blockDim.x + threadIdx.x) * 2;
#pragma unroll 1
  for (int k = 0; k < steps; k++, p += gridDim.x * blockDim.x * 2)
    for (int j = 0; j < 2; j++) p[j] = k + j;
}
