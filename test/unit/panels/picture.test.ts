import { describe, expect, it } from 'vitest';
import { trained } from './fixtures';

/** The picture of 0.5, 1.5, ... 299.5 in class `a`, and of some more values in class `b`. */
async function pictureWith(...extra) {
  const rows = Array.from({ length: 300 }, (_, row) => `${row + 0.5},a`);
  const { model, inspector } = await trained(['x,y', ...rows, ...extra.map((x) => `${x},b`)].join('\n'));
  return inspector.picture(model, [], 0);
}

describe("a picture's axis", () => {
  it('spans every value when none is far out', async () => {
    expect(await pictureWith(400.5)).toMatchObject({ min: 0.5, max: 400.5, beyond: 0 });
  });

  it('stops short of an outlier, which stays in the last bin', async () => {
    const picture = await pictureWith(9000.5);
    expect(picture).toMatchObject({ min: 0.5, max: 297.5, beyond: 3 });
    expect(picture.bins.at(-1).counts[1]).toBe(1);
  });

  it('keeps the true place of a cut that is off the axis', async () => {
    const picture = await pictureWith(-999.5);
    expect([picture.min, picture.curve[0][0]]).toEqual([2.5, -499.5]);
  });
});
