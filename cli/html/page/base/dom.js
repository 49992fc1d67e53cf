// Strings reach the document only as text nodes, so no name can become markup.

/** @typedef {Node | string} Content */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {Content[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/**
 * Spreading a long list into arguments would overflow the stack.
 * @template {ParentNode} Parent
 * @param {Parent} parent
 * @param {Content[]} children
 */
export function appendAll(parent, children) {
  for (const child of children) parent.append(child);
  return parent;
}

/** @param {string} id */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/**
 * @param {string} title
 * @param {Content[]} children
 */
export function card(title, ...children) {
  return element("section", { "aria-label": title }, element("h2", {}, title), ...children);
}

/** @param {Content[]} text */
export function note(...text) {
  return element("p", { class: "note" }, ...text);
}

/**
 * @param {[string, string][]} figures Each a label and a value.
 * @param {Record<string, string>} attributes
 */
export function figureList(figures, attributes = {}) {
  const items = figures.map(([label, value]) =>
    element("div", {}, element("dt", {}, label), element("dd", {}, value)),
  );
  return element("dl", attributes, ...items);
}

/**
 * Fills a group with buttons that act as one choice.
 * @param {HTMLElement} group
 * @param {[value: string, title: string][]} choices
 * @param {(value: string) => void} onChoice
 * @returns {(value: string) => void} Shows which is chosen.
 */
export function choiceButtons(group, choices, onChoice) {
  const buttons = choices.map(([value, title]) => {
    const button = element("button", { type: "button", value }, title);
    button.onclick = () => onChoice(value);
    return button;
  });
  group.replaceChildren(...buttons);
  return (value) => {
    for (const each of buttons) each.setAttribute("aria-pressed", String(each.value === value));
  };
}

/** @param {[shade: string, meaning: string][]} entries */
export function swatchesOf(entries) {
  return entries.map(([shade, meaning]) => {
    const swatch = element("i", { class: "swatch", style: `background: var(--frame-${shade})` });
    return element("span", {}, swatch, meaning);
  });
}

/**
 * Fills the main flame graph's legend.
 * @param {[shade: string, meaning: string][]} entries
 */
export function showLegend(entries) {
  byId("colours").replaceChildren(...swatchesOf(entries));
}
