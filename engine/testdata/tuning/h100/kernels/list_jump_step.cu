extern "C" __global__ void list_jump_step(int2 *out, const int *next, const int *rank, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = make_int2(next[next[i]], rank[i] + rank[next[i]]);
}
