// A walk over an implicit tree, with a stack of its own.
extern "C" __global__ void tree_stack(int *out, const int *weights, int nodes) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, stack[32], top = 0, sum = 0;
  stack[top++] = 1;
  while (top > 0) {
    int node = stack[--top];
    sum += weights[node];
    if (2 * node + 1 < nodes && (weights[node] + i) % 4) stack[top++] = 2 * node, stack[top++] = 2 * node + 1;
  }
  out[i] = sum;
}
