extern "C" __global__ void pascal_entry(unsigned *out, const int *pick, int depth) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned row[33];
  for (int r = 0; r <= depth; r++) {
    row[r] = 1;
    for (int k = r - 1; k > 0; k--) row[k] += row[k - 1];
  }
  out[i] = row[pick[i]];
}
