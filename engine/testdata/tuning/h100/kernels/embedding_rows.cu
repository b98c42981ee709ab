extern "C" __global__ void embedding_rows(float *out, const float *table, const int *ids, int width) {
  const float *row = table + ids[blockIdx.x] * width;
  for (int j = threadIdx.x; j < width; j += blockDim.x) out[blockIdx.x * width + j] = row[j];
}
