extern "C" __global__ void walsh_transform(float *data) {
  __shared__ float s[1024];
  float *mine = data + blockIdx.x * 1024;
  for (int i = threadIdx.x; i < 1024; i += 256) s[i] = mine[i];
  for (int gap = 1; gap < 1024; gap *= 2) {
    __syncthreads();
    for (int pair = threadIdx.x; pair < 512; pair += 256) {
      int low = pair & (gap - 1), i = 2 * (pair - low) + low;
      float a = s[i], b = s[i + gap];
      s[i] = a + b, s[i + gap] = a - b;
    }
  }
  __syncthreads();
  for (int i = threadIdx.x; i < 1024; i += 256) mine[i] = s[i];
}
