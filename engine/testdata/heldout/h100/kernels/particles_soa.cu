extern "C" __global__ void particles_soa(float *position, const float *velocity, float dt, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  for (int axis = 0; axis < 3; axis++) position[axis * n + i] += dt * velocity[axis * n + i];
}
