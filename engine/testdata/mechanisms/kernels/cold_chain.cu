// Dependent loads of lines that nothing has touched. `in` holds zeros.
extern "C" __global__ void cold_chain(int *out, const int *in, int steps, int hop) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, at = i;
#pragma unroll 1
  for (int k = 0; k < steps; k++) at += in[at] + hop;
  out[i] = at;
}
