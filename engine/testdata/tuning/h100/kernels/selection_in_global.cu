extern "C" __global__ void selection_in_global(int *a, int n) {
  int *row = a + (blockIdx.x * blockDim.x + threadIdx.x) * n;
  for (int i = 0; i < n - 1; i++) {
    int least = i;
    for (int j = i + 1; j < n; j++)
      if (row[j] < row[least]) least = j;
    int t = row[i];
    row[i] = row[least], row[least] = t;
  }
}
