// The data of the page of `dwell growth`, as GrowthPage.cpp writes it.
/** @import { Heading } from "../base/shell.js" */
import { readData } from "../base/data.js";

/**
 * @typedef {object} Suspicion
 * @property {[size: number, amount: number, total: number][]} forecast From the largest size to
 *   `halfSize`. It is empty unless that is larger.
 * @property {number} halfSize From this size on it is half of the run. It is 0 if there is none.
 * @property {string} place The user's line that grows most.
 * @property {number[]} path Indexes of functions, the outermost first.
 * @property {string} outlook
 */

/**
 * @typedef {object} GrowthRow
 * @property {number} fn
 * @property {number[]} values One for each size.
 * @property {boolean} hasFailed
 * @property {number} [exponent]
 * @property {Suspicion} [suspicion] It grows faster than n log n.
 */

/**
 * @typedef {object} Growth
 * @property {Heading} heading
 * @property {string} finding
 * @property {string} verdict It is empty without a gate.
 * @property {string[]} footnotes
 * @property {number[]} sizes In ascending order.
 * @property {number[]} total
 * @property {GrowthRow[]} rows The worst first.
 */

export const growth = /** @type {Growth} */ (readData("growth"));

const sizeFormat = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 15 });

/** @param {number} size */
export const formatSize = (size) => sizeFormat.format(size);

/** @param {number[]} values */
export const atLargest = (values) => values[values.length - 1];
