// One round of label propagation on a graph of fixed degree.
extern "C" __global__ void smallest_neighbour(int *next, const int *label, const int *adj, int degree, int n) {
  int v = blockIdx.x * blockDim.x + threadIdx.x;
  if (v >= n) return;
  int best = label[v];
  for (int k = 0; k < degree; k++) best = min(best, label[adj[v * degree + k]]);
  next[v] = best;
}
