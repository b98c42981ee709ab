// The edit distance between a word and each thread's own, one row at a time.
extern "C" __global__ void edit_distance(int *out, const unsigned char *words, const unsigned char *word, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, row[33];
  for (int j = 0; j <= n; j++) row[j] = j;
  for (int k = 0; k < n; k++) {
    int diagonal = row[0]++, letter = words[i * n + k];
    for (int j = 1; j <= n; j++) {
      int best = min(min(row[j], row[j - 1]) + 1, diagonal + (letter != word[j - 1]));
      diagonal = row[j], row[j] = best;
    }
  }
  out[i] = row[n];
}
