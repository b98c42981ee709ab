// Loads of random words.
extern "C" __global__ void gather(int *out, const int *in, int mask, int steps) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x, x = i * 2654435761u, sum = 0;
#pragma unroll 8
  for (int k = 0; k < steps; k++) {
    x = (x ^ x >> 15) * 2246822519u + 1;
    sum += in[x >> 6 & mask];
  }
  out[i] = sum;
}
