extern "C" __global__ void pointer_chase(int *out, const int *next, int hops) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, at = i;
  for (int h = 0; h < hops; h++) at = next[at];
  out[i] = at;
}
