// The controls for the choices that the command line has too. Each keeps the setting of its name.
/** @import { Choice, Chosen } from "../analysis/choices.js" */
/** @import { RankedProfile } from "./amounts.js" */
import { CHOICES, globOfFunction, offeredMetrics } from "../analysis/choices.js";
import { amountOf } from "../analysis/figures.js";
import { recording } from "../analysis/recording.js";
import { go, setting, settingList } from "../base/address.js";
import { functions, isInside } from "../base/data.js";
import { appendAll, byId, choiceButtons, element } from "../base/dom.js";
import { globFor } from "../base/glob.js";
import { tabSettings } from "../base/shell.js";
import { titleOf } from "../base/units.js";
import { showInForce } from "./in-force.js";

const MOST_OFFERS = 200;

/** @returns {Chosen} */
export function chosenByAddress() {
  const globs = Object.fromEntries(CHOICES.map(({ name }) => [name, settingList(name)]));
  return { globs, showsInside: recording.lacksProbes || Boolean(setting("inside")) };
}

/**
 * @param {string} name
 * @param {string} glob
 */
function withGlob(name, glob) {
  return { [name]: [...new Set([...settingList(name), glob])] };
}

/**
 * Buttons that make a choice of one function.
 * @param {number} index
 */
export function functionActions(index) {
  if (index === recording.hidden || index === recording.unseen || functions[index].isAwait)
    return [];
  return CHOICES.filter(({ subject }) => subject === "function").map(({ name, title, meaning }) => {
    const button = element("button", { type: "button", title: meaning }, title);
    button.onclick = () => {
      const glob = globOfFunction(index);
      // A second focus would widen the first.
      const change = name === "focus" ? { focus: glob } : withGlob(name, glob);
      go({ ...change, ...tabSettings(""), select: "" });
    };
    return button;
  });
}

/** @param {Choice} choice */
function canChoose({ subject }) {
  if (subject === "function") return true;
  if (subject === "phase") return recording.phases.length > 0;
  return (
    recording.resolution[subject] !== "none" &&
    (subject === "thread" || recording.processes.length > 1)
  );
}

/**
 * The globs to offer. Those of functions stand in order of their inclusive amounts.
 * @param {Choice} choice
 * @param {RankedProfile} ranked
 */
function offersFor({ name, subject }, { profile, metric }) {
  if (subject !== "function") return profile.selection.candidates[name].names();
  const sizeOf = (/** @type {number} */ i) => amountOf(profile.functionAt(i), "inclusive", metric);
  const largest = profile.used
    .filter((i) => i !== recording.hidden)
    .sort((a, b) => sizeOf(b) - sizeOf(a));
  return [...new Set(largest.map((index) => globFor(functions[index].label)))];
}

/**
 * A text box that adds a glob to a choice, and offers the names that it can match.
 * @param {Choice} choice
 * @param {() => string[]} offers
 */
function globControl({ name, title, meaning }, offers) {
  const list = element("datalist", { id: `${name}-offers` });
  const input = element("input", {
    ...{ id: name, list: list.id, placeholder: title, title: meaning, "aria-label": title },
    ...{ autocomplete: "off", autocapitalize: "off", spellcheck: "false" },
  });
  const add = () => {
    const glob = input.value.trim();
    input.value = "";
    if (glob) go(withGlob(name, glob));
  };
  const offer = () => {
    const typed = input.value.toLowerCase();
    const fitting = offers().filter((each) => each.toLowerCase().includes(typed));
    list.replaceChildren();
    appendAll(
      list,
      fitting.slice(0, MOST_OFFERS).map((value) => element("option", { value })),
    );
  };
  input.onfocus = offer;
  input.oninput = (event) => {
    const isPicked = !(event instanceof InputEvent) || event.inputType === "insertReplacementText";
    if (isPicked) add();
    else offer();
  };
  const form = element("form", {}, input, list);
  form.onsubmit = (event) => {
    event.preventDefault();
    add();
  };
  return form;
}

export class Controls {
  /** @param {() => RankedProfile} current */
  constructor(current) {
    this.current = current;
    this.showMetric = choiceButtons(
      byId("metric"),
      offeredMetrics.map((metric) => [metric.name, titleOf(metric)]),
      (metric) => go({ metric }),
    );
    const meaning = "Adds inlined and library functions and the kernel, from samples";
    this.inside = element(
      "button",
      { id: "inside", type: "button", title: meaning },
      "Inside rows",
    );
    this.inside.disabled = !functions.some(isInside);
    this.inside.hidden = recording.lacksProbes;
    this.inside.onclick = () => go({ inside: setting("inside") ? "" : "1" });
    const boxes = CHOICES.filter(canChoose).map((choice) =>
      globControl(choice, () => offersFor(choice, current())),
    );
    byId("controls").append(this.inside, ...boxes);
  }

  show() {
    const ranked = this.current();
    this.showMetric(ranked.metric.name);
    this.inside.setAttribute("aria-pressed", String(Boolean(setting("inside"))));
    showInForce(ranked);
  }
}
