// An odd multiplier permutes the indices modulo a power of two.
extern "C" __global__ void scatter(int *out, const int *in, unsigned multiplier, unsigned n) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i * multiplier & (n - 1)] = in[i];
}
