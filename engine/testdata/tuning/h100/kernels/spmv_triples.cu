extern "C" __global__ void spmv_triples(float *y, const int *rows, const int *columns, const float *values, const float *x, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) atomicAdd(&y[rows[i]], values[i] * x[columns[i]]);
}
