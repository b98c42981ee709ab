extern "C" __global__ void sparse_dense_dot(int *out, const int *index, const int *val, const int *dense, int nnz) {
  int sum = 0;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < nnz; i += gridDim.x * blockDim.x) sum += val[i] * dense[index[i]];
  for (int d = 16; d > 0; d /= 2) sum += __shfl_down_sync(~0u, sum, d);
  if (threadIdx.x % 32 == 0) atomicAdd(out, sum);
}
