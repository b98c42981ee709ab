extern "C" __global__ void bitonic_global_step(int *a, int j, int k) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, partner = i ^ j;
  if (partner > i && (a[i] > a[partner]) == ((i & k) == 0)) {
    int t = a[i];
    a[i] = a[partner];
    a[partner] = t;
  }
}
