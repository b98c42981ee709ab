// A few blocks find the maximum of a long array.
extern "C" __global__ void few_blocks_maximum(int *out, const int *in, int n) {
  int best = 0;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) best = max(best, in[i]);
  for (int step = 16; step > 0; step /= 2) best = max(best, __shfl_xor_sync(~0u, best, step));
  if (threadIdx.x % 32 == 0) atomicMax(out, best);
}
