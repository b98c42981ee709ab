// The failure function of one short string per thread.
extern "C" __global__ void prefix_function(int *out, const unsigned char *text, int len) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, fail[32], sum = 0;
  const unsigned char *s = text + i * len;
  fail[0] = 0;
  for (int q = 1, k = 0; q < len; q++) {
    while (k > 0 && s[q] != s[k]) k = fail[k - 1];
    if (s[q] == s[k]) k++;
    fail[q] = k;
    sum += k;
  }
  out[i] = sum;
}
