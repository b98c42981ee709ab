// Every kernel runs as 2 blocks of 64 threads on 4,096 words in and out. One whose name ends in
// _f32 or _f64 writes floats that may differ from the hardware's in their last digits.
#include <cstdio>
#define KERNEL(name) extern "C" __global__ void name(unsigned *out, const unsigned *in)
#define THREAD (blockIdx.x * blockDim.x + threadIdx.x)
