// Every text from the contest goes in through textContent, never as markup.
export const NO_BREAK_SPACE = "\u00a0";
export const byId = (id) => document.getElementById(id);
export const joined = (...texts) => texts.filter(Boolean).join(" · ");

// Null when there is no text, so what is not shown leaves no hole.
export function text(classes, words) {
  if (!words) return null;
  const element = document.createElement("div");
  element.className = classes;
  element.textContent = words;
  return element;
}

// A text that is made to fit its width.
export const line = (classes, words) => text(`line ${classes}`, words);

// Null when nothing is in it.
export function box(classes, ...children) {
  const present = children.filter(Boolean);
  if (!present.length) return null;
  const element = document.createElement("div");
  element.className = classes;
  element.append(...present);
  return element;
}

// It rises into view, unless the last drawing had something with the same key.
export function entering(element, key, delay = 0) {
  if (element) Object.assign(element.dataset, { key, delay });
  return element;
}

let drawnKeys = new Set();

export function animateNewcomers(root) {
  const keyed = [...root.querySelectorAll("[data-key]")];
  const frames = [{ opacity: 0, transform: "translateY(0.3em)" }, { opacity: 1, transform: "none" }];
  for (const element of keyed.filter((each) => !drawnKeys.has(each.dataset.key))) {
    const delay = Number(element.dataset.delay);
    element.animate(frames, { delay, duration: 500, easing: "cubic-bezier(.2,.8,.3,1)", fill: "backwards" });
  }
  drawnKeys = new Set(keyed.map((element) => element.dataset.key));
}
