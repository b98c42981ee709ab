// Every thread runs the same postfix program on its own input.
extern "C" __global__ void stack_machine(unsigned *out, const unsigned *in, const int *program, int length) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, depth = 0;
  unsigned stack[16], x = in[i];
  for (int pc = 0; pc < length; pc++) {
    int op = program[pc];
    if (depth < 2 || (op < 3 && depth < 16)) {
      stack[depth++] = x + pc;
    } else {
      unsigned b = stack[--depth], a = stack[depth - 1];
      stack[depth - 1] = op == 3 ? a + b : op == 4 ? a * b : a ^ b >> 3;
    }
  }
  unsigned sum = 0;
  while (depth > 0) sum += stack[--depth];
  out[i] = sum & 0xffff;
}
