// A branch too long to predicate. A mask of 0 keeps the warp together.
extern "C" __global__ void split(unsigned *out, int mask, int steps) {
  unsigned x = threadIdx.x;
#pragma unroll 1
  for (int k = 0; k < steps; k++) {
    if ((threadIdx.x & mask) == (k & 1)) {
#pragma unroll
      for (int j = 0; j < 12; j++) x = x * x + 1;
    } else {
#pragma unroll
      for (int j = 0; j < 12; j++) x = x * x + 3;
    }
  }
  out[blockIdx.x * blockDim.x + threadIdx.x] = x;
}
