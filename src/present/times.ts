import type { Reading } from '../table/reading';

const twoDigits = (value: number): string => (value < 10 ? `0${value}` : String(value));

/** Seconds, written as the column's cells are: "08:59", "8:59 PM", "5:30.5" or "1d 2h 30m". */
export function formatSeconds(value: number, notation: Reading['notation']): string {
  const total = Number(Math.abs(value).toFixed(6));
  const [hours, minutes] = [Math.floor(total / 3600), Math.floor(total / 60) % 60];
  const seconds = Number((total % 60).toFixed(6));
  const sign = value < 0 ? '-' : '';
  if (notation === 'duration') {
    const parts = [Math.floor(hours / 24), hours % 24, minutes, seconds];
    return sign + (parts.flatMap((part, at) => (part > 0 ? part + 'dhms'[at] : [])).join(' ') || '0s');
  }
  if (notation === 'minutes')
    return `${sign}${hours > 0 ? `${hours}:${twoDigits(minutes)}` : minutes}:${twoDigits(seconds)}`;
  const rest = `:${twoDigits(minutes)}${seconds > 0 ? `:${twoDigits(seconds)}` : ''}`;
  if (notation !== 'clock12') return sign + twoDigits(hours) + rest;
  return `${hours % 12 || 12}${rest} ${hours < 12 ? 'AM' : 'PM'}`;
}
