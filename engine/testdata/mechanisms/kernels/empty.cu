// What a launch and a block cost by themselves.
extern "C" __global__ void empty(int *out) {}
