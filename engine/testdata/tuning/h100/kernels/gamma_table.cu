extern "C" __global__ void gamma_table(unsigned char *out, const unsigned char *in, const unsigned char *table, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = table[in[i]];
}
