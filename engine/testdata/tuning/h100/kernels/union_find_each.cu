// Counts the connected components of one 32-node graph per thread.
extern "C" __global__ void union_find_each(int *out, const int *from, const int *to, int n, int edges) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, parent[32], components = 32;
  if (i >= n) return;
  for (int v = 0; v < 32; v++) parent[v] = v;
  for (int e = 0; e < edges; e++) {
    int a = from[e * n + i], b = to[e * n + i];
    while (parent[a] != a) a = parent[a];
    while (parent[b] != b) b = parent[b];
    if (a != b) {
      parent[max(a, b)] = min(a, b);
      components--;
    }
  }
  out[i] = components;
}
