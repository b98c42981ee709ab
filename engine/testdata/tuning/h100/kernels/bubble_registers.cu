extern "C" __global__ void bubble_registers(int *a) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, threads = gridDim.x * blockDim.x, v[16];
  for (int k = 0; k < 16; k++) v[k] = a[k * threads + i];
  for (int pass = 0; pass < 15; pass++)
    for (int k = 0; k < 15 - pass; k++)
      if (v[k] > v[k + 1]) {
        int t = v[k];
        v[k] = v[k + 1], v[k + 1] = t;
      }
  for (int k = 0; k < 16; k++) a[k * threads + i] = v[k];
}
