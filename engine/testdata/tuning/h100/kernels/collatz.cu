extern "C" __global__ void collatz(int *steps) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, count = 0;
  for (long long n = i + 1; n != 1; count++) n = n % 2 ? 3 * n + 1 : n / 2;
  steps[i] = count;
}
