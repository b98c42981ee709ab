extern "C" __global__ void fir_in_memory(double *out, const double *in, const double *taps, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  for (int k = 0; k < count; k++) out[i] += in[i + k] * taps[k];
}
