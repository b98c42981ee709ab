extern "C" __global__ void lower_bound(int *out, const int *sorted, const int *keys, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, key = keys[i], low = 0, high = n;
  while (low < high) {
    int mid = (low + high) >> 1;
    if (sorted[mid] < key) low = mid + 1;
    else high = mid;
  }
  out[i] = low;
}
