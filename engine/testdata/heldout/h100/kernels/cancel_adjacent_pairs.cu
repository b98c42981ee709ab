// Removes equal neighbours with a stack and digests what is left.
extern "C" __global__ void cancel_adjacent_pairs(int *out, const int *in, int n, int m) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  int stack[64], top = 0, digest = 0;
  for (int k = 0; k < m; k++) {
    int v = in[k * n + i];
    if (top > 0 && stack[top - 1] == v) top--;
    else stack[top++] = v;
  }
  while (top > 0) digest += stack[--top];
  out[i] = digest;
}
