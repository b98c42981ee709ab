extern "C" __global__ void rank_sort(int *out, const int *keys, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, mine = keys[i], rank = 0;
  for (int j = 0; j < n; j++) rank += keys[j] < mine || (keys[j] == mine && j < i);
  out[rank] = mine;
}
