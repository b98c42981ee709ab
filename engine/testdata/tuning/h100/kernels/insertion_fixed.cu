extern "C" __global__ void insertion_fixed(float *a) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float v[16];
  for (int k = 0; k < 16; k++) v[k] = a[i * 16 + k];
  for (int k = 1; k < 16; k++) {
    float x = v[k];
    int j = k - 1;
    while (j >= 0 && v[j] > x) v[j + 1] = v[j], j--;
    v[j + 1] = x;
  }
  for (int k = 0; k < 16; k++) a[i * 16 + k] = v[k];
}
