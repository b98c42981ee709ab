// Counts the letters that must change to make one word an anagram of the other.
extern "C" __global__ void anagram_check(int *out, const unsigned char *a, const unsigned char *b, int length) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  int count[26] = {}, changes = 0;
  for (int k = 0; k < length; k++) {
    count[a[i * length + k]]++;
    count[b[i * length + k]]--;
  }
  for (int c = 0; c < 26; c++) changes += max(count[c], 0);
  out[i] = changes;
}
