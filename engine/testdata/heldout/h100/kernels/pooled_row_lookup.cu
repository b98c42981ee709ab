// Each block sums the table rows that its list names.
extern "C" __global__ void pooled_row_lookup(float *out, const float *table, const int *ids, int count) {
  float sum = 0;
  for (int k = 0; k < count; k++) sum += table[ids[blockIdx.x * count + k] * blockDim.x + threadIdx.x];
  out[blockIdx.x * blockDim.x + threadIdx.x] = sum;
}
