// Longest common subsequence of each word and a query, keeping one row of the table.
extern "C" __global__ void common_subsequence_row(int *out, const int *words, const int *query, int n, int m) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  int row[33];
  for (int j = 0; j <= m; j++) row[j] = 0;
  for (int k = 0; k < m; k++) {
    int c = words[k * n + i], diagonal = 0;
    for (int j = 1; j <= m; j++) {
      int above = row[j];
      row[j] = c == query[j - 1] ? diagonal + 1 : max(above, row[j - 1]);
      diagonal = above;
    }
  }
  out[i] = row[m];
}
