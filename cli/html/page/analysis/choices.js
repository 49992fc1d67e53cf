// The choices that take globs. They mean what the command line's options of the same names do.
/** @import { Part } from "./recording.js" */
import { functions, metrics, openingSettings } from "../base/data.js";
import { globFor, globMatcher } from "../base/glob.js";
import { matchGlob, plainestName } from "../base/match.js";
import { CALLS, CPU, LIVE, WALL } from "./figures.js";
import { PhaseChoice } from "./phase-choice.js";
import { isRealThread, recording } from "./recording.js";
import { slicesOf, totalOfSlices } from "./slices.js";

/**
 * @typedef {object} Choice
 * @property {string} name
 * @property {string} title
 * @property {string} meaning
 * @property {"process" | "thread" | "phase" | "function"} subject What its globs match.
 */

/** @typedef {{globs: Record<string, string[]>, showsInside: boolean}} Chosen */

/** @type {Choice[]} In the order in which they apply. */
export const CHOICES = [
  {
    name: "process",
    title: "Process",
    meaning: "Only these processes, by program, title, pid or rank",
    subject: "process",
  },
  {
    name: "thread",
    title: "Thread",
    meaning: "Only these threads, by name or id",
    subject: "thread",
  },
  {
    name: "phase",
    title: "Phase",
    meaning: "Only what ran inside these phases",
    subject: "phase",
  },
  {
    name: "ignore",
    title: "Ignore",
    meaning: "All but the paths through these functions",
    subject: "function",
  },
  {
    name: "focus",
    title: "Focus",
    meaning: "Only the paths through these functions, which become the roots",
    subject: "function",
  },
  {
    name: "hide",
    title: "Hide",
    meaning: "Gives the time and callees of these functions to their callers",
    subject: "function",
  },
];

/** Without probes, wall time is only CPU time again. */
const basicMetric = recording.lacksProbes && CPU >= 0 ? CPU : WALL;

/** The metrics that have something in them, in the order of their buttons. */
export const offeredMetrics = [
  ...metrics.filter(({ index, isOfHeap }) => index !== CALLS && !isOfHeap),
  metrics[CALLS],
  ...metrics.filter(({ isOfHeap }) => isOfHeap),
].filter(
  ({ index, name }) =>
    (recording.hasAmounts[index] && index !== WALL) ||
    index === basicMetric ||
    openingSettings.metric?.includes(name),
);

/**
 * What a glob of one subject can match. Each is an index into the list of its kind.
 * @typedef {object} Candidates
 * @property {(glob: string) => number[]} match
 * @property {() => string[]} names Those to suggest for a glob that matches nothing.
 */

/**
 * @param {number[]} among
 * @param {(index: number) => string[]} namesOf
 * @param {(index: number) => string[]} idsOf Names that only their own text matches.
 * @returns {Candidates}
 */
function namedCandidates(among, namesOf, idsOf = () => []) {
  return {
    match(glob) {
      const matches = globMatcher(glob);
      return among.filter((index) => namesOf(index).some(matches) || idsOf(index).includes(glob));
    },
    names: () =>
      [
        ...new Set([...among.flatMap(namesOf), ...among.map((index) => idsOf(index)[0] ?? "")]),
      ].filter((name) => !/^\d*$/.test(name)),
  };
}

/**
 * A glob can match a part that is no thread, as on the command line, but its name is not suggested.
 * @param {number[]} among
 * @returns {Candidates}
 */
function threadCandidates(among) {
  const namesOf = (/** @type {number} */ index) => recording.parts[index].names;
  const real = among.filter((index) => recording.parts[index].threads.some(isRealThread));
  return { ...namedCandidates(among, namesOf), names: namedCandidates(real, namesOf).names };
}

/**
 * @param {number[]} among
 * @returns {Candidates}
 */
function functionCandidates(among) {
  /** @param {string} name */
  const tailsOf = (name) => name.split("::").map((_, i, parts) => parts.slice(i).join("::"));
  return {
    match: (glob) => matchGlob(glob, among),
    names: () => among.flatMap((index) => tailsOf(plainestName(index))),
  };
}

/**
 * A glob that matches the function, and as few others as can be.
 * @param {number} index
 */
export function globOfFunction(index) {
  const { label, name = label, symbol = name } = functions[index];
  const all = [...functions.keys()];
  const globs = [label, name, symbol].map(globFor);
  const counts = globs.map((glob) => matchGlob(glob, all).length || Infinity);
  return globs[counts.indexOf(Math.min(...counts))];
}

/** Matches the globs of each choice, and keeps what a reader should be told about that. */
export class Selection {
  /** @param {Chosen} chosen */
  constructor({ globs }) {
    this.globs = globs;
    /** @type {Record<string, Candidates>} By the name of the choice. */
    this.candidates = {};
    /** @type {{name: string, glob: string}[]} */
    this.unmatched = [];
    /** What each choice took of all that those before it had left, by metric. */
    this.leftOut = Object.fromEntries(CHOICES.map(({ name }) => [name, metrics.map(() => 0)]));
    /** @type {PhaseChoice | null} It is null unless phases are chosen. */
    this.phaseChoice = null;
    /** The time whose phase the runtime did not keep, and that of dumps too old to say. */
    this.unkeptNs = this.olderNs = 0;
  }

  /**
   * @param {string} name
   * @param {(metric: number) => number} amountAt
   */
  leaveOut(name, amountAt) {
    for (const { index } of metrics) this.leftOut[name][index] += amountAt(index);
  }

  /**
   * @param {string} name
   * @param {Candidates} candidates
   * @returns {Set<number> | null} It is null if the choice is not in force.
   */
  select(name, candidates) {
    this.candidates[name] = candidates;
    const found = this.globs[name].map(candidates.match);
    this.globs[name].forEach((glob, i) => {
      if (found[i].length === 0) this.unmatched.push({ name, glob });
    });
    return found.length ? new Set(found.flat()) : null;
  }

  /** Where threads or phases are chosen, only their processes count. */
  selectParts() {
    const { processes, parts } = recording;
    const ofProcesses = namedCandidates(
      [...processes.keys()],
      (index) => processes[index].names,
      (index) => processes[index].ids,
    );
    const owners = this.select("process", ofProcesses);
    const hasOwner = (/** @type {number} */ index) => owners?.has(parts[index].process) ?? true;
    const threads = this.select("thread", threadCandidates([...parts.keys()].filter(hasOwner)));
    const whole = parts.filter((part, index) => {
      if (hasOwner(index) && (threads?.has(index) ?? true)) return true;
      const total = totalOfSlices(slicesOf([part], false));
      this.leaveOut(hasOwner(index) ? "thread" : "process", (metric) => total[metric]);
      return false;
    });
    const taken = this.selectPhases(whole);
    const counted =
      threads || this.phaseChoice ? new Set(taken.map(({ process }) => process)) : owners;
    return { parts: taken, processes: processes.filter((_, index) => counted?.has(index) ?? true) };
  }

  /**
   * @param {Part[]} parts
   * @returns {Part[]} What they did inside the chosen phases.
   */
  selectPhases(parts) {
    const among = new Set(parts.flatMap(({ phases }) => phases.map(({ index }) => index)));
    const candidates = namedCandidates([...among], (index) => [recording.phases[index].name]);
    if (!this.select("phase", candidates)) return parts;
    const choice = (this.phaseChoice = new PhaseChoice(this.globs.phase));
    return parts.flatMap((whole) => {
      const part = choice.narrow(whole);
      const all = totalOfSlices(slicesOf([whole], false));
      const chosen = totalOfSlices(slicesOf([part], true));
      this.leaveOut("phase", (i) => Math.max(i === LIVE ? -Infinity : 0, all[i] - chosen[i]));
      this.unkeptNs += whole.unkeptNs;
      if (whole.lacksPhasesOfRows && part.phases.length) this.olderNs += all[WALL];
      return part.cells.length || part.phases.length ? part : [];
    });
  }

  /** @param {Part[]} parts Some of the chosen ones. */
  slicesOf(parts) {
    return slicesOf(parts, this.phaseChoice !== null);
  }

  /** @param {number[]} among */
  selectPaths(among) {
    const candidates = functionCandidates(among);
    return {
      focus: this.select("focus", candidates),
      ignore: this.select("ignore", candidates) ?? new Set(),
      hide: this.select("hide", candidates) ?? new Set(),
    };
  }
}
