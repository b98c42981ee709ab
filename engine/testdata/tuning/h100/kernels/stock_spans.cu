// Sums, over a price series, the days since the last higher price.
extern "C" __global__ void stock_spans(int *out, const int *price, int n, int days) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, value[48], day[48], top = 0, total = 0;
  for (int d = 0; d < days; d++) {
    int p = price[d * n + i];
    while (top > 0 && value[top - 1] <= p) top--;
    total += top ? d - day[top - 1] : d + 1;
    value[top] = p;
    day[top++] = d;
  }
  out[i] = total;
}
