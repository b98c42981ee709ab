// One thread per graph edge: the dot product of the features of its two ends.
extern "C" __global__ void edge_scores(float *out, const int *from, const int *to, const float *features, int edges, int width) {
  int e = blockIdx.x * blockDim.x + threadIdx.x;
  if (e >= edges) return;
  const float *a = features + from[e] * width, *b = features + to[e] * width;
  float sum = 0;
  for (int k = 0; k < width; k++) sum += a[k] * b[k];
  out[e] = sum;
}
