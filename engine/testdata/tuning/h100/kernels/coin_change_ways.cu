extern "C" __global__ void coin_change_ways(int *out, const int *coins, int kinds, int amount) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, ways[64];
  for (int a = 0; a <= amount; a++) ways[a] = a == 0;
  for (int k = 0; k < kinds; k++) {
    int c = coins[i * kinds + k] + 1;
    for (int a = c; a <= amount; a++) ways[a] += ways[a - c];
  }
  out[i] = ways[amount];
}
