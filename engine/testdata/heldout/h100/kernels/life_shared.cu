// Each block steps its own 32 x 32 torus.
extern "C" __global__ void life_shared(int *cells, int steps) {
  __shared__ int board[2][32][32];
  int x = threadIdx.x, y = threadIdx.y, i = blockIdx.x * 1024 + y * 32 + x;
  board[0][y][x] = cells[i];
  __syncthreads();
  for (int s = 0; s < steps; s++) {
    int around = 0, alive = board[s % 2][y][x];
    for (int dy = -1; dy <= 1; dy++)
      for (int dx = -1; dx <= 1; dx++) around += board[s % 2][(y + dy) & 31][(x + dx) & 31];
    board[1 - s % 2][y][x] = around == 3 || (alive && around == 4);
    __syncthreads();
  }
  cells[i] = board[steps % 2][y][x];
}
