extern "C" __global__ void bag_of_words(float *out, const float *table, const int *words, int len) {
  float sum = 0;
  for (int k = 0; k < len; k++) sum += table[words[blockIdx.x * len + k] * blockDim.x + threadIdx.x];
  out[blockIdx.x * blockDim.x + threadIdx.x] = sum;
}
