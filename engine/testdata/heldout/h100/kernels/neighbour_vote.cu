// Each point takes the class with the most weight among its neighbours.
extern "C" __global__ void neighbour_vote(int *out, const int *labels, const float *weights, int n, int k, int classes) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float votes[16];
  for (int c = 0; c < classes; c++) votes[c] = 0;
  for (int j = 0; j < k; j++) votes[labels[j * n + i]] += weights[j * n + i];
  int best = 0;
  for (int c = 1; c < classes; c++)
    if (votes[c] > votes[best]) best = c;
  out[i] = best;
}
