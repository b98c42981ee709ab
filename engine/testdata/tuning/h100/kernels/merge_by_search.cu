// Each thread finds its element's place in the merger of two runs.
extern "C" __global__ void merge_by_search(int *out, const int *noise, int run) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, own = i % run, other = (i / run ^ 1) * run;
  int key = own * 16 + noise[i], low = 0, high = run;
  while (low < high) {
    int mid = (low + high) / 2;
    if (mid * 16 + noise[other + mid] < key) low = mid + 1;
    else high = mid;
  }
  out[i] = own + low;
}
