extern "C" __global__ void local_insertion_sort(float *median, const float *in, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, threads = gridDim.x * blockDim.x;
  float sorted[32];
  for (int j = 0; j < count; j++) {
    float x = in[j * threads + i];
    int at = j;
    for (; at > 0 && sorted[at - 1] > x; at--) sorted[at] = sorted[at - 1];
    sorted[at] = x;
  }
  median[i] = sorted[count / 2];
}
