extern "C" __global__ void branchy_cases(float *out, const int *kinds, const float *in, int rounds) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, kind = kinds[i];
  float x = in[i];
  for (int r = 0; r < rounds; r++) switch ((kind + r) % 4) {
      case 0: x = sqrtf(x + 3); break;
      case 1: x = 100 / (x + 1); break;
      case 2: for (int j = 0; j < 8; j++) x = x * 0.75f + j; break;
      default: x = floorf(x) + 7;
    }
  out[i] = x;
}
