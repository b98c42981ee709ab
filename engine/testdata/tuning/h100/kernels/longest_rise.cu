extern "C" __global__ void longest_rise(int *out, const int *in, int n, int len) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, tail[40], size = 0;
  for (int k = 0; k < len; k++) {
    int v = in[k * n + i], lo = 0, hi = size;
    while (lo < hi) {
      int mid = (lo + hi) / 2;
      if (tail[mid] < v) lo = mid + 1;
      else hi = mid;
    }
    tail[lo] = v;
    if (lo == size) size++;
  }
  out[i] = size;
}
