// A line shrinks to fit, then takes two lines, then shrinks again. It is cut short only after that.
const SMALLEST_REM = 1.6;
const SMALLEST_WRAPPED_REM = 1.3;
const ONE_SIZE = [".cutoff", ".label", ".counts", ".range"];

const sizeOf = (element) => parseFloat(getComputedStyle(element).fontSize);
const isTooWide = (element) => element.scrollWidth > element.clientWidth;
const isCutShort = (element) => element.scrollHeight > element.clientHeight + sizeOf(element) * 0.7;

function wrap(element, smallest) {
  element.classList.add("wrapped");
  // Counted here, as a browser may have a least font size of its own.
  for (let size = sizeOf(element); size > smallest && isCutShort(element); size *= 0.93) {
    element.style.fontSize = `${size * 0.93}px`;
  }
}

function fittingSize(element, smallest) {
  const size = sizeOf(element);
  if (!isTooWide(element)) return size;
  const fitting = (size * element.clientWidth * 0.97) / element.scrollWidth;
  if (element.matches(".figure")) return fitting;
  return Math.min(size, Math.max(fitting, size / 2, smallest));
}

export function fitLines(root) {
  const lines = [...root.querySelectorAll(".line")];
  for (const element of lines) {
    element.style.fontSize = "";
    element.classList.remove("wrapped");
  }
  const rem = sizeOf(document.documentElement);
  const sizes = new Map(lines.map((element) => [element, fittingSize(element, SMALLEST_REM * rem)]));
  for (const selector of ONE_SIZE) {
    const alike = lines.filter((element) => element.matches(selector));
    const least = Math.min(...alike.map((element) => sizes.get(element)));
    for (const element of alike) sizes.set(element, least);
  }
  for (const [element, size] of sizes) element.style.fontSize = `${size}px`;
  for (const element of lines.filter(isTooWide)) wrap(element, SMALLEST_WRAPPED_REM * rem);
}
