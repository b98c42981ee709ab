// Stores to random words.
extern "C" __global__ void scatter(int *out, int mask, int steps) {
  unsigned x = (blockIdx.x * blockDim.x + threadIdx.x) * 2654435761u;
#pragma unroll 8
  for (int k = 0; k < steps; k++) {
    x = (x ^ x >> 15) * 2246822519u + 1;
    out[x >> 6 & mask] = 1;
  }
}
