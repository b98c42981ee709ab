extern "C" __global__ void triangle_areas(float *area, const int3 *tri, const float2 *p, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  int3 t = tri[i];
  float2 a = p[t.x], b = p[t.y], c = p[t.z];
  area[i] = 0.5f * fabsf((b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y));
}
