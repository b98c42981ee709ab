// Averages a nodal field over the four corners of each element.
extern "C" __global__ void mesh_corner_mean(float *out, const int4 *corners, const float *field, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  int4 c = corners[i];
  out[i] = 0.25f * (field[c.x] + field[c.y] + field[c.z] + field[c.w]);
}
