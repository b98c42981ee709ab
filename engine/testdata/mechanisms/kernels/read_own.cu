// Reads what it has just stored: does a store leave its data in L1?
extern "C" __global__ void read_own(int *out, int hop, int back, int steps) {
  int at = blockIdx.x * blockDim.x + threadIdx.x, v = 0;
#pragma unroll 1
  for (int k = 0; k < steps; k++, at += hop) {
    out[at] = v + 1;
    v = out[at + back];
  }
}
