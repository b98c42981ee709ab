// Builds sorted runs of `longest` keys. Each thread merges one pair of runs, so half as many work every round.
extern "C" __global__ void mergesort_bottom_up(int *out, const int *in, int longest) {
  __shared__ int buffer[2][512];
  int t = threadIdx.x, base = blockIdx.x * 512, from = 0;
  for (int k = t; k < 512; k += 256) buffer[0][k] = in[base + k];
  __syncthreads();
  for (int width = 1; width < longest; width *= 2) {
    int start = 2 * width * t, middle = start + width, end = middle + width;
    if (start < 512) {
      const int *src = buffer[from];
      int a = start, b = middle;
      for (int k = start; k < end; k++) buffer[1 - from][k] = a < middle && (b == end || src[a] <= src[b]) ? src[a++] : src[b++];
    }
    from = 1 - from;
    __syncthreads();
  }
  for (int k = t; k < 512; k += 256) out[base + k] = buffer[from][k];
}
