__device__ float normal_cdf(float d) {
  float k = 1 / (1 + 0.2316419f * fabsf(d));
  float tail = 0.39894228f * expf(-0.5f * d * d) * k *
               (0.31938153f + k * (-0.356563782f + k * (1.781477937f + k * (-1.821255978f + k * 1.330274429f))));
  return d > 0 ? 1 - tail : tail;
}
extern "C" __global__ void black_scholes(float *call, const float *prices, const float *strikes, const float *months) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  const float rate = 0.02f, volatility = 0.3f;
  float s = prices[i] + 20, x = strikes[i] + 20, t = (months[i] + 1) / 12, spread = volatility * sqrtf(t);
  float d = (logf(s / x) + (rate + volatility * volatility / 2) * t) / spread;
  call[i] = s * normal_cdf(d) - x * expf(-rate * t) * normal_cdf(d - spread);
}
