const DECAY = { mean: 0.9, square: 0.99 };

/** AdamW for one array of weights. A step uses up the gradient and leaves it zeroed. */
export function createAdam(weights: Float32Array, weightDecay: number) {
  const gradient = new Float32Array(weights.length);
  const means = new Float32Array(weights.length);
  const squares = new Float32Array(weights.length);
  let steps = 0;
  return {
    gradient,
    step(rate: number): void {
      steps++;
      const size = (rate * Math.sqrt(1 - DECAY.square ** steps)) / (1 - DECAY.mean ** steps);
      const kept = 1 - rate * weightDecay;
      for (let at = 0; at < weights.length; at++) {
        const slope = gradient[at] as number;
        const mean = DECAY.mean * (means[at] as number) + (1 - DECAY.mean) * slope;
        const square = DECAY.square * (squares[at] as number) + (1 - DECAY.square) * slope * slope;
        means[at] = mean;
        squares[at] = square;
        weights[at] = (weights[at] as number) * kept - (size * mean) / (Math.sqrt(square) + 1e-8);
      }
      gradient.fill(0);
    },
  };
}
