extern "C" __global__ void gather(float *out, const float *table, const int *index) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = table[index[i]];
}
