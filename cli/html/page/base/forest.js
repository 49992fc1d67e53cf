/** A tree that is stored as parent indexes. Nothing recurses: it may be as deep as it has nodes. */
export class Forest {
  /** @param {ArrayLike<number>} parents -1 at a root. Siblings keep their order. */
  constructor(parents) {
    this.parents = parents;
    /** The index is the node plus 1, so that the roots have an entry. */
    this.firstChild = new Int32Array(parents.length + 1).fill(-1);
    this.nextSibling = new Int32Array(parents.length);
    for (let node = parents.length - 1; node >= 0; node--) {
      this.nextSibling[node] = this.firstChild[parents[node] + 1];
      this.firstChild[parents[node] + 1] = node;
    }
  }

  /** @param {number} parent -1 for the roots. */
  childrenOf(parent) {
    const children = [];
    for (let i = this.firstChild[parent + 1]; i >= 0; i = this.nextSibling[i]) children.push(i);
    return children;
  }

  /**
   * Walks depth first.
   * @param {(node: number) => void} enter
   * @param {(node: number) => void} [leave]
   */
  walk(enter, leave) {
    for (let node = this.firstChild[0]; node >= 0;) {
      enter(node);
      let next = this.firstChild[node + 1];
      for (; next < 0 && node >= 0; node = this.parents[node]) {
        leave?.(node);
        next = this.nextSibling[node];
      }
      node = next;
    }
  }
}

/**
 * Each node's value with those of all nodes below it.
 * @param {ArrayLike<number>} parents Parents come before their children.
 * @param {ArrayLike<number>} own
 */
export function subtreeSums(parents, own) {
  const sums = Float64Array.from(own);
  for (let i = own.length - 1; i >= 0; i--) if (parents[i] >= 0) sums[parents[i]] += sums[i];
  return sums;
}

/**
 * Puts each row below its parent, and keeps the order of siblings.
 * @template {{parent: Row | null}} Row
 * @param {Row[]} sorted
 */
export function nestRows(sorted) {
  const positions = new Map(sorted.map((row, position) => [row, position]));
  /** @type {Row[]} */
  const nested = [];
  const parents = sorted.map(({ parent }) => (parent && positions.get(parent)) ?? -1);
  new Forest(parents).walk((position) => nested.push(sorted[position]));
  return nested;
}
