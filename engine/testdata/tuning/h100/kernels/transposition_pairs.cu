// Odd-even transposition sort of key-value pairs within each warp; writes the values in key order.
extern "C" __global__ void transposition_pairs(int *out, const float *keys, const int *values) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, lane = threadIdx.x % 32, value = values[i];
  float key = keys[i];
  for (int phase = 0; phase < 32; phase++) {
    int partner = min(max((lane + phase) % 2 ? lane - 1 : lane + 1, 0), 31);
    float other_key = __shfl_sync(~0u, key, partner);
    int other_value = __shfl_sync(~0u, value, partner);
    if (partner > lane ? other_key < key : other_key > key) {
      key = other_key;
      value = other_value;
    }
  }
  out[i] = value;
}
