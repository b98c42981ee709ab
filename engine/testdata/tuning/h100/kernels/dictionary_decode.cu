extern "C" __global__ void dictionary_decode(float *out, const int *code, const float *dict, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = dict[code[i]];
}
