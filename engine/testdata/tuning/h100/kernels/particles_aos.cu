struct Particle { float x, y, z, vx, vy, vz, mass; };
extern "C" __global__ void particles_aos(Particle *p, float dt) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  p[i].x += dt * p[i].vx, p[i].y += dt * p[i].vy, p[i].z += dt * p[i].vz;
}
