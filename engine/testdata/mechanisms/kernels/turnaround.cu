// Blocks that last a known time. The rest is the gap between one and the next.
extern "C" __global__ void turnaround(int *out, unsigned cycles) {
  unsigned start = clock();
  while ((unsigned)clock() - start < cycles) {}
}
