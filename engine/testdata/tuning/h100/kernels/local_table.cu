extern "C" __global__ void local_table(float *out, const float *in, const int *picks, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float table[64], x = in[i], sum = 0;
  for (int k = 0; k < 64; k++) table[k] = x * k;
  for (int k = 0, at = picks[i]; k < count; k++, at = (at * 5 + 1) % 64) sum += table[at];
  out[i] = sum;
}
