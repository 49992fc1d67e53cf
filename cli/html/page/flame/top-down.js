/** @import { Frame, FrameTree, Graph } from "./frames.js" */
import { Forest, subtreeSums } from "../base/forest.js";
import { adoptChildren, coveredContexts, makeFrame, totalWeight } from "./frames.js";

/**
 * The call tree itself. A frame's id is its context.
 * @implements {FrameTree}
 */
export class TopDownTree {
  /** @param {Graph} graph */
  constructor(graph) {
    this.graph = graph;
    this.forest = new Forest(graph.parent);
    this.widths = subtreeSums(graph.parent, graph.weights);
    this.root = makeFrame(null, -1, -1, totalWeight(graph));
  }

  /** @param {Frame} frame */
  childrenOf(frame) {
    if (frame.children) return frame.children;
    const contexts = this.forest.childrenOf(frame.id);
    return adoptChildren(
      frame,
      contexts.map((i) => makeFrame(frame, this.graph.fn[i], i, this.widths[i])),
    );
  }

  /** @param {Frame} frame */
  figuresOf(frame) {
    return this.graph.describeContext(frame.id);
  }

  /** @param {Frame} frame */
  shadeOf(frame) {
    return this.graph.shadeOf?.([frame.id], true);
  }

  /** @param {Set<number>} matched */
  find(matched) {
    const { parent } = this.graph;
    const covered = coveredContexts(this.graph, matched);
    return [...covered.keys()]
      .filter((i) => covered[i] && !(parent[i] >= 0 && covered[parent[i]]))
      .sort((a, b) => this.widths[b] - this.widths[a])
      .map((context) => () => this.frameOf(context));
  }

  /**
   * The widest frame of the same function that leads to the callees above the bottom-up frame.
   * @param {Frame} bottomUp
   */
  counterpartOf(bottomUp) {
    const { parent, fn } = this.graph;
    let candidates = [...this.widths.keys()].filter((i) => fn[i] === bottomUp.fn);
    let steps = 0;
    for (let callee = bottomUp.parent; callee?.parent; callee = callee.parent, steps++) {
      const wanted = callee.fn;
      candidates = candidates.flatMap((i) => this.forest.childrenOf(i));
      candidates = candidates.filter((i) => fn[i] === wanted);
    }
    if (candidates.length === 0) return this.root;
    let context = candidates.reduce((a, b) => (this.widths[b] > this.widths[a] ? b : a));
    for (; steps > 0; steps--) context = parent[context];
    return this.frameOf(context);
  }

  /** @param {number} context */
  frameOf(context) {
    const path = [];
    for (let i = context; i >= 0; i = this.graph.parent[i]) path.push(i);
    let frame = this.root;
    for (const step of path.reverse()) {
      frame = this.childrenOf(frame).find((child) => child.id === step) ?? frame;
    }
    return frame;
  }
}
