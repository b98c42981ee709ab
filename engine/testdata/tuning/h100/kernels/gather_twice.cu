extern "C" __global__ void gather_twice(double *out, const double *table, const int *first, const int *second, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) out[i] = 2 * table[second[first[i]]];
}
