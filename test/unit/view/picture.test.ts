import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { toReport } from '../../../src/formats/report';
import { Tree } from '../../../src/model/tree';
import { nodeFacts } from '../../../src/present/facts';
import { classColour, errorColour, NEUTRAL_COLOUR } from '../../../src/present/palette';
import { byHeldOutError } from '../../../src/present/picture/colouring';
import { createDraw } from '../../../src/present/picture/mermaidSvg';
import { toMermaid } from '../../../src/present/picture/mermaidText';
import { sceneOf, sceneSource } from '../../../src/present/picture/scene';
import { toSvg } from '../../../src/present/picture/svg';
import { overview } from '../../../src/present/visible';
import { anyTree, chain, fan, full, modelOf, treeOf } from './trees';

const draw = await createDraw();
const whole = (tree, names?) => sceneOf(sceneSource(modelOf(tree, names), tree), tree.indices());
const count = (text, part) => text.split(part).length - 1;

const ENTITIES = { lt: '<', gt: '>', amp: '&', quot: '"', apos: "'" };
const textOf = (markup) =>
  markup
    .replace(/<[^>]*>/g, '')
    .replace(/&#(\d+);|&(\w+);/g, (_, code, name) => (code ? String.fromCodePoint(code) : ENTITIES[name]));
const squeezed = (text) => text.replace(/\s/g, '');

describe('the drawing', () => {
  it('has every node and branch, in order, with no two boxes touching', () => {
    fc.assert(
      fc.property(anyTree, (tree) => {
        const scene = sceneOf(sceneSource(modelOf(tree), tree), overview(tree, 80));
        const { markup, boxes, width, height } = draw(scene);
        expect(count(markup, 'class="node ')).toBe(scene.length);
        expect(count(markup, 'class="tree-flow"')).toBe(scene.length - 1);
        expect(count(markup, 'tree-branch"')).toBe(scene.length - 1);
        const rightEdges = new Map();
        for (const { rect, branch } of [...boxes.values()].sort((a, b) => a.rect.x - b.rect.x)) {
          expect(rect.x).toBeGreaterThan(rightEdges.get(rect.y) ?? 0);
          rightEdges.set(rect.y, rect.x + rect.width);
          expect(rect.x + rect.width < width && rect.y + rect.height < height).toBe(true);
          const parent = boxes.get(branch?.from)?.rect;
          if (parent) expect(rect.y).toBeGreaterThan(parent.y + parent.height);
        }
        for (const { id } of scene) {
          const xs = scene.filter((box) => box.branch?.from === id).map((box) => boxes.get(box.id).rect.x);
          expect(xs).toEqual(xs.toSorted((a, b) => a - b));
        }
      }),
      { seed: 1, numRuns: 40 },
    );
  });

  it('shows any name literally', () => {
    const traps = [
      'direction LR',
      '<b>',
      '</text>',
      '#35;',
      '&lt;',
      '%%',
      '`',
      '**',
      '$$',
      '$&',
      'fa:fa-car',
      '-->',
      '\\n',
      '😀',
      'ﬂ°',
      '¶ß',
      ' font-weight="bold"',
    ];
    const piece = fc.oneof(fc.constantFrom(...traps), fc.string({ maxLength: 4 }));
    const name = fc
      .array(piece, { maxLength: 2 })
      .map((pieces) => pieces.join(''))
      .filter((text) => text.length <= 20 && !/^-?\d+$/.test(text));
    fc.assert(
      fc.property(name, (text) => {
        const { markup } = draw(
          whole(fan(3), { names: ['x', text], classes: [text, text], levels: [text, text, text] }),
        );
        const nodes = markup
          .split('<g class="node ')
          .slice(1)
          .map((node) => squeezed(textOf(`<${node}`)));
        const name = squeezed(text);
        const repeated = text.length <= 6 ? `${name}:` : '';
        expect(nodes).toEqual([
          `${name}${name}:33.3%3rows`,
          `S1→${name}${repeated}0%·0.0×1row`,
          `S2→${name}${repeated}100%·3.0×1row`,
          `S3→${name}${repeated}0%·0.0×1row`,
        ]);
        if (text) expect(squeezed(textOf(markup.split('<g class="node ')[0]))).toBe(squeezed(text).repeat(3));
      }),
      { seed: 1, numRuns: 400 },
    );
  });

  it('makes a branch as wide as its share of the rows', () => {
    const [, one, three] = whole(treeOf([2, 0, 3, 0, 0, 0]));
    expect(three.branch.width).toBeCloseTo(3 * one.branch.width);
  });

  it('says what is folded away', () => {
    const [deep, wide] = [full(4), fan(100)];
    expect(sceneOf(sceneSource(modelOf(deep), deep), [0])[0].holds).toBe('16 leaves');
    expect(sceneOf(sceneSource(modelOf(wide), wide), overview(wide, 20)).at(-1)).toMatchObject({
      title: '88 more branches',
      details: ['88 rows (88%)'],
    });
  });
});

describe('figures', () => {
  const tree = Tree.of([
    {
      samples: 10,
      weight: 20,
      counts: [6, 4],
      weights: [6, 14],
      impurity: 0.42,
      gain: 0.2,
      split: { column: 0, threshold: 1, otherwise: 0 },
    },
    { samples: 5, weight: 5, counts: [5, 0], weights: [5, 0], impurity: 0, stop: { reason: 'pure' } },
    {
      samples: 5,
      weight: 15,
      counts: [1, 4],
      weights: [1, 14],
      impurity: 0.124,
      stop: { reason: 'by-hand' },
      note: { edited: true },
    },
  ]);
  const heldOut = [
    { samples: 4, error: 0.25 },
    { samples: 0, error: 0 },
    { samples: 4, error: 0.25 },
  ];

  it('shows a weight only where it differs, held-out figures, and edits', () => {
    expect(
      sceneOf(sceneSource(modelOf(tree), tree, { heldOut }), [0, 1, 2])
        .slice(1)
        .map((box) => box.details),
    ).toEqual([
      ['5 rows', '0 held out'],
      ['5 rows', 'weight 15', '4 held out', '25% wrong', '✎ edited'],
    ]);
  });

  it("sets the held-out error beside the training error of the node's own leaves", () => {
    expect(Object.fromEntries(nodeFacts(modelOf(tree), tree, 0, heldOut[0]))).toMatchObject({
      Prediction: 'yes',
      Training: '10% wrong',
      'Held out': '4 rows, 25% wrong',
    });
    expect(Object.fromEntries(nodeFacts(modelOf(tree), tree, 1)).Gain).toBe('none (a leaf)');
  });

  it('does not colour a node that no held-out row reached as if it were right', () => {
    const { colourOf } = byHeldOutError(modelOf(tree), tree, heldOut);
    expect([colourOf(1), colourOf(2)]).toEqual([NEUTRAL_COLOUR, errorColour(1)]);
  });

  it('has a colour of its own for each of 100 classes', () => {
    const colours = Array.from({ length: 100 }, (_, index) => classColour(index));
    expect(new Set(colours.filter((colour) => /^#[0-9a-f]{6}$/.test(colour))).size).toBe(100);
  });
});

describe('exports', () => {
  it.each([
    ['131,071 nodes', () => full(16)],
    ['depth 11,999', () => chain(11_999)],
    ['10,000 branches', () => fan(10_000)],
  ])('cut a tree of %s to what the format takes, and say so', async (_, make) => {
    const model = modelOf(make());
    const mermaid = toMermaid(model);
    expect(mermaid.text.length).toBeLessThanOrEqual(50_000);
    expect(count(mermaid.text, '---|')).toBeLessThan(500);
    expect(mermaid.text).toContain(`%% ${mermaid.note}`);
    const svg = await toSvg(model);
    expect(svg.note).toContain('too large');
    expect(svg.text).toContain(svg.note);
  });

  it('makes an SVG that needs nothing outside itself', async () => {
    const { text, note } = await toSvg(modelOf(treeOf([0])));
    expect(note).toBeUndefined();
    expect(textOf(text)).toContain('1 row · 1 leaf');
    expect(text).not.toMatch(/var\(|href|<style|foreignObject|NaN|undefined/);
  });

  it("keeps names from ending the report's scripts, and drops the data's folder", () => {
    const html = toReport(modelOf(full(1), { classes: ['</script>', '<!--'] }), {
      script: '"</script>"',
      styles: '',
    });
    expect(count(html, '</script>')).toBe(2);
    const model = JSON.parse(/id="model">(.*?)<\/script>/s.exec(html)[1]);
    expect(model.columns[2].levels).toEqual(['</script>', '<!--']);
    expect(model.training.data.path).toBe('data.csv');
  });
});
