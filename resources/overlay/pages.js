// What does not fit at once is shown a page at a time.
import { text } from "./elements.js";

const PAGE_MILLISECONDS = 8000;
let subject = "";
let at = 0;
let count = 1;
let timer = 0;
let redraw = null;

export function onPageTurn(callback) {
  redraw = callback;
}

function turn() {
  if (count === 1) return;
  at = (at + 1) % count;
  redraw();
}

export function startPagesFor(newSubject) {
  count = 1; // until the picture asks for a page
  if (newSubject === subject) return;
  subject = newSubject;
  at = 0;
  clearInterval(timer);
  timer = setInterval(turn, PAGE_MILLISECONDS);
}

export function currentPage(items, size) {
  count = Math.max(1, Math.ceil(items.length / size));
  if (at >= count) at = 0;
  return {
    items: items.slice(at * size, (at + 1) * size),
    key: `${subject} ${at}`,
    number: text("page-number", count > 1 ? `${at + 1} / ${count}` : ""),
  };
}
