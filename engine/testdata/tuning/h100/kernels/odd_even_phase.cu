extern "C" __global__ void odd_even_phase(int *data, int phase, int n) {
  int p = 2 * (blockIdx.x * blockDim.x + threadIdx.x) + phase;
  if (p + 1 >= n) return;
  int a = data[p], b = data[p + 1];
  if (a > b) data[p] = b, data[p + 1] = a;
}
