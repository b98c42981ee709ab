// Merges two sorted arrays: each thread finds its start by binary search, then merges its chunk.
extern "C" __global__ void merge_corank_chunks(int *out, const int *a, const int *b, int m, int n, int chunk) {
  int k = (blockIdx.x * blockDim.x + threadIdx.x) * chunk;
  int lo = max(0, k - n), hi = min(k, m);
  while (lo < hi) {
    int mid = (lo + hi) / 2;
    if (a[mid] <= b[k - mid - 1]) lo = mid + 1;
    else hi = mid;
  }
  int i = lo, j = k - lo;
  for (int end = min(k + chunk, m + n); k < end; k++) {
    if (j >= n || (i < m && a[i] <= b[j])) out[k] = a[i++];
    else out[k] = b[j++];
  }
}
