extern "C" __global__ void monte_carlo_pi(int *hits, int samples) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, inside = 0;
  unsigned long long state = i;
  for (int s = 0; s < samples; s++) {
    unsigned long long z = state += 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    float x = z >> 53, y = z >> 20 & 2047;
    inside += x * x + y * y < 2048 * 2048;
  }
  hits[i] = inside;
}
