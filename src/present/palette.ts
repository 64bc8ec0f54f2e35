/** Colours as `#rrggbb`, chosen to show on both light and dark backgrounds. They never carry text. */

/** Okabe and Ito's colour-blind safe set, its blue lightened and its yellow darkened; then some of Paul Tol's. */
// prettier-ignore
const SAFE_COLOURS = [
  '#2f86d2', '#e69f00', '#009e73', '#cc79a7', '#d55e00', '#7fcdf0', '#cfc531', '#7a5fd0',
  '#999999', '#a3386b', '#7fd1b9', '#8c6d31',
];

const GOLDEN_ANGLE = 137.508;
const LIGHTNESS_STEPS = [0.7, 0.42, 0.56];

const VALUE_RAMP = ['#5b4fc4', '#2f86d2', '#21a795', '#8fc24a', '#e9b820'];
const RATE_RAMP = ['#2f86d2', '#a9a9a4', '#e0590b'];
const ERROR_RAMP = ['#7fb2d9', '#e9c46a', '#e67e22', '#d12f3f'];

/** Past the safe set, neighbours differ in lightness as well as hue, so they stay apart without colour vision. */
export function classColour(index: number): string {
  if (index < SAFE_COLOURS.length) return SAFE_COLOURS[index];
  return fromHsl((index * GOLDEN_ANGLE) % 360, 0.62, LIGHTNESS_STEPS[index % LIGHTNESS_STEPS.length]);
}

/** For a predicted number, from the lowest (0) to the highest (1). */
export function valueColour(position: number): string {
  return along(VALUE_RAMP, position);
}

/** For a rate, from the lowest (0) by that of all rows (0.5) to the highest (1). */
export function rateColour(position: number): string {
  return along(RATE_RAMP, position);
}

/** For an error, from none (0) to the worst (1). */
export function errorColour(position: number): string {
  return along(ERROR_RAMP, position);
}

/** For what has no class or value of its own. */
export const NEUTRAL_COLOUR = '#8b949e';

/** A pale form of a colour, on which dark text can be read. */
export function tintOf(colour: string): string {
  return along(['#ffffff', colour], 0.18);
}

function along(ramp: readonly string[], position: number): string {
  const scaled = Math.min(1, Math.max(0, position || 0)) * (ramp.length - 1);
  const stop = Math.min(Math.floor(scaled), ramp.length - 2);
  const [from, to] = [channelsOf(ramp[stop]), channelsOf(ramp[stop + 1])];
  return toHex(from.map((channel, at) => channel + (to[at] - channel) * (scaled - stop)));
}

function fromHsl(hue: number, saturation: number, lightness: number): string {
  const reach = saturation * Math.min(lightness, 1 - lightness);
  return toHex(
    [0, 8, 4].map((offset) => {
      const sector = (offset + hue / 30) % 12;
      return 255 * (lightness - reach * Math.max(-1, Math.min(sector - 3, 9 - sector, 1)));
    }),
  );
}

function channelsOf(hex: string): number[] {
  return [1, 3, 5].map((start) => parseInt(hex.slice(start, start + 2), 16));
}

function toHex(channels: number[]): string {
  return `#${channels.map((channel) => Math.round(channel).toString(16).padStart(2, '0')).join('')}`;
}
