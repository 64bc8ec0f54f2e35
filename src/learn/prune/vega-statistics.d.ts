declare module 'vega-statistics' {
  export function quantileNormal(probability: number): number;
}
