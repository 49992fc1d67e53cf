/** @import { Profile } from "../analysis/profile.js" */
import { CHOICES } from "../analysis/choices.js";
import { recording } from "../analysis/recording.js";
import { phrases } from "../analysis/wording.js";
import { card, element, note } from "../base/dom.js";

/**
 * Whether choices of the page or of its command line may have left something out.
 * @param {Profile} profile
 */
function isNarrowed(profile) {
  return "since" in recording.fixedChoices || profile.has(...CHOICES.map(({ name }) => name));
}

/**
 * @param {Profile} profile
 * @param {string} title
 * @param {string[]} marks What a program uses to get some.
 */
export function emptyCard(profile, title, ...marks) {
  const names = marks.flatMap((mark, i) => [i ? " and " : "", element("code", {}, mark)]);
  const none = isNarrowed(profile) ? phrases.NoneChosen : "This profile has none.";
  return card(title, note(none, " They come from ", ...names, "."));
}

/** @param {Profile} profile */
export function noLinesCard(profile) {
  if (isNarrowed(profile) && recording.sampledLines.some(([, , , line]) => line > 0))
    return card("Lines", note(phrases.NoneChosen));
  const made = recording.lacksProbes
    ? card(
        "Lines",
        note("For time on lines, compile the program with ", element("code", {}, "-g"), "."),
      )
    : emptyCard(profile, "Lines", "DWELL_LINES");
  if (recording.whyNoSamples) made.append(note(`No samples: ${recording.whyNoSamples}.`));
  else if (!isNarrowed(profile)) {
    made.append(
      note("No sample has a line: the run was too short, or the program has no line tables."),
    );
  }
  return made;
}
