// How the durations of calls are spread, as in cli/model/Spread.cpp. The buckets are those of
// rt/abi/DumpFormat.h.
/** @import { PartSpread } from "./recording.js" */
import { recording } from "./recording.js";

export const BUCKETS_IN_OCTAVE = 8;

/** @param {number} ns A whole number. */
export function bucketOf(ns) {
  if (ns < BUCKETS_IN_OCTAVE) return ns;
  const shift = ns.toString(2).length - 4;
  const bucket = BUCKETS_IN_OCTAVE * shift + Math.floor(ns / 2 ** shift);
  return Math.min(bucket, recording.limits.buckets - 1);
}

/**
 * The shortest duration in a bucket.
 * @param {number} bucket
 */
export function bucketStart(bucket) {
  if (bucket < BUCKETS_IN_OCTAVE) return bucket;
  const shift = Math.floor(bucket / BUCKETS_IN_OCTAVE) - 1;
  return (BUCKETS_IN_OCTAVE + (bucket % BUCKETS_IN_OCTAVE)) * 2 ** shift;
}

export class Spread {
  calls = 0n;
  min = 0;
  max = 0;
  /** @type {Map<number, number>} */
  counts = new Map();

  /** @param {PartSpread} other */
  add({ calls, min, max, histogram }) {
    if (BigInt(calls)) {
      this.min = this.calls ? Math.min(this.min, min) : min;
      this.max = Math.max(this.max, max);
    }
    this.calls += BigInt(calls);
    for (const [bucket, count] of histogram) {
      if (count) this.counts.set(bucket, (this.counts.get(bucket) ?? 0) + count);
    }
  }

  /** @param {number} ns */
  addCall(ns) {
    this.add({ calls: 1, min: ns, max: ns, histogram: [[bucketOf(ns), 1]] });
  }

  /** The buckets that hold calls, in order, each with its count. */
  buckets() {
    return [...this.counts].sort(([a], [b]) => a - b);
  }

  /**
   * The duration that this share of the calls do not exceed. It is the middle of its bucket, except
   * for the longest call.
   * @param {number} percent
   */
  percentile(percent) {
    const buckets = this.buckets();
    const count = buckets.reduce((sum, [, each]) => sum + each, 0);
    const rank = Math.ceil((count * percent) / 100);
    let seen = 0;
    const [bucket] = buckets.find(([, each]) => (seen += each) >= rank) ?? [];
    if (bucket === undefined || rank === count) return this.max;
    const middle = Math.floor((bucketStart(bucket) + bucketStart(bucket + 1)) / 2);
    return Math.min(Math.max(middle, this.min), this.max);
  }
}
