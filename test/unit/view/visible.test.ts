import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { carryOver, neighbourNode } from '../../../src/present/place';
import { searchTree } from '../../../src/present/search';
import { choosePart, fold, overview, reveal, showAbove, unfold } from '../../../src/present/visible';
import { anyTree, chain, fan, full, modelOf, treeOf } from './trees';

function expectConnected(tree, visible) {
  const drawn = new Set(visible);
  expect(visible).toEqual([...drawn].sort((a, b) => a - b));
  expect(visible.slice(1).filter((node) => !drawn.has(tree.parent[node]))).toEqual([]);
}

describe('the visible part', () => {
  it('stays one connected piece whatever the user does, and across any change of tree', () => {
    const steps = fc.array(fc.tuple(fc.constantFrom('fold', 'unfold', 'reveal', 'above'), fc.nat()));
    fc.assert(
      fc.property(fc.oneof(anyTree, fc.constant(chain(60))), anyTree, steps, (tree, other, actions) => {
        let visible = overview(tree, 15);
        for (const [action, pick] of actions) {
          const node = action === 'reveal' ? pick % tree.size : visible[pick % visible.length];
          visible = { fold, unfold, reveal, above: showAbove }[action](tree, visible, node);
          expectConnected(tree, visible);
          if (action !== 'above') expect(visible).toContain(node);
        }
        const moved = carryOver({ tree, visible, selected: visible.at(-1) }, other);
        expectConnected(other, moved.visible);
        expect(moved.visible).toContain(moved.selected);
        expect(moved.visible.at(-1)).toBeLessThan(other.size);
      }),
      { seed: 1, numRuns: 300 },
    );
  });

  it('opens the fuller of two equally mixed branches first', () => {
    expect(overview(treeOf([2, 2, 0, 0, 2, 0, 2, 0, 0]), 5)).toEqual([0, 1, 4, 5, 6]);
  });

  it('draws only the end of a path 11,999 deep, and climbs back', () => {
    const tree = chain(11_999);
    const visible = reveal(tree, overview(tree, 15), tree.size - 1);
    expect(visible).toHaveLength(9);
    expect(tree.depth[visible[0]]).toBe(11_995);
    expect(tree.depth[showAbove(tree, visible)[0]]).toBe(11_991);
  });

  it('pages through 10,000 branches, and can go straight to one', () => {
    const tree = fan(10_000);
    const first = overview(tree, 63);
    expect(first).toHaveLength(13);
    expect(unfold(tree, first, 0)).toHaveLength(25);
    expect(reveal(tree, first, 7777)).toEqual([...first, 7777]);
  });
});

describe('an edit', () => {
  const tree = full(3);
  const pruned = tree.collapse((node) => (node === 1 ? { reason: 'by-hand' } : undefined));

  it('keeps folding and selection elsewhere, although indices shift', () => {
    const place = {
      tree,
      visible: fold(tree, tree.indices(), tree.find([1, 0])),
      selected: tree.find([1, 1, 0]),
    };
    const { visible, selected } = carryOver(place, pruned);
    expect(visible.map((node) => pruned.pathOf(node).join(''))).toEqual([
      '',
      '0',
      '1',
      '10',
      '11',
      '110',
      '111',
    ]);
    expect(pruned.pathOf(selected)).toEqual([1, 1, 0]);
  });

  it('moves the selection up from a removed node, and opens new branches', () => {
    expect(carryOver({ tree, visible: tree.indices(), selected: 3 }, pruned).selected).toBe(1);
    expect(carryOver({ tree: pruned, visible: pruned.indices() }, tree).visible).toHaveLength(15);
  });
});

it('arrow keys cross to cousins and stop at the edges', () => {
  const place = { tree: full(2), visible: [0, 1, 2, 3, 4, 5, 6] };
  const from = (node) => ['up', 'down', 'left', 'right'].map((way) => neighbourNode(place, node, way));
  expect(from(3)).toEqual([1, undefined, 2, 5]);
  expect(from(0)).toEqual([undefined, 1, undefined, undefined]);
});

it('an export says what it leaves out', () => {
  const tree = full(4);
  expect(choosePart(tree, {}, 31).note).toBeUndefined();
  expect(choosePart(tree, { depth: 1 }, 31)).toEqual({
    nodes: [0, 1, 16],
    note: 'Shows 3 of 31 nodes: down to depth 1.',
  });
  expect(choosePart(tree, { visible: [0, 1, 16] }, 31).note).toContain('the part in view');
  expect(choosePart(tree, {}, 10).note).toContain('Shows 9 of 31 nodes: the tree is too large');
});

describe('search', () => {
  const tree = treeOf([3, 0, 2, 0, 0, 0]);
  const model = modelOf(tree, {
    names: ['size', 'Shop'],
    classes: ['s', 'yes'],
    levels: ['north', 'south', 'west'],
  });

  it.each([
    ['SHOP', [0]],
    ['2.5', [3]],
    ['th', [2, 1]],
    ['yes', [1, 3, 5]],
    ['s', [4]],
    ['nothing', []],
    [' ', []],
  ])('finds "%s"', (query, nodes) => expect(searchTree(model, tree, query)).toEqual(nodes));
});
