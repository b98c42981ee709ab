// Each thread shuffles 52 cards (Fisher-Yates) and counts those left in place.
extern "C" __global__ void shuffle_deck(int *out, const unsigned *seeds, int rounds) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, matches = 0;
  unsigned state = seeds[i];
  unsigned char deck[52];
  for (int k = 0; k < 52; k++) deck[k] = k;
  for (int r = 0; r < rounds; r++) {
    for (int k = 51; k > 0; k--) {
      state = state * 1664525u + 1013904223u;
      int j = (state >> 16) * (k + 1) >> 16;
      unsigned char card = deck[k];
      deck[k] = deck[j];
      deck[j] = card;
    }
    for (int k = 0; k < 52; k++) matches += deck[k] == k;
  }
  out[i] = matches;
}
