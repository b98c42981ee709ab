extern "C" __global__ void group_totals(float *out, const int *group, const float *val, int n, int items) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float total[16] = {};
  for (int k = 0; k < items; k++) total[group[k * n + i]] += val[k * n + i];
  for (int g = 0; g < 16; g++) out[g * n + i] = total[g];
}
