// The name that a mistyped one may have meant, as in cli/support/Text.cpp.

/**
 * How many characters must be added, removed or replaced to make one text of the other.
 * @param {string} a
 * @param {string} b
 */
function editDistance(a, b) {
  let above = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      row[j] = Math.min(row[j - 1] + 1, above[j] + 1, above[j - 1] + Number(a[i - 1] !== b[j - 1]));
    }
    above = row;
  }
  return above[b.length];
}

/**
 * @param {string} typed
 * @param {string[]} known
 * @returns {string} It is empty if none is near.
 */
export function nearestName(typed, known) {
  const lower = typed.toLowerCase();
  const limit = typed.length < 3 ? 1 : 2 + Math.floor(typed.length / 8);
  let [best, nearest] = [limit + 1, ""];
  for (const name of known) {
    const other = name.toLowerCase();
    const mayBeNear = Math.abs(other.length - lower.length) <= limit;
    let distance = mayBeNear ? editDistance(lower, other) : Infinity;
    if (typed.length >= 3 && other.startsWith(lower)) distance = Math.min(distance, limit);
    if (distance < best) [best, nearest] = [distance, name];
  }
  return nearest;
}
