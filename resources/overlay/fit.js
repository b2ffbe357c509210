// A line shrinks to fit. At its smallest it takes two lines, and is cut short only after that.
const SMALLEST_REM = 1.6;
const ONE_SIZE = [".cutoff", ".label", ".counts", ".range"];

const sizeOf = (element) => parseFloat(getComputedStyle(element).fontSize);
const isTooWide = (element) => element.scrollWidth > element.clientWidth;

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
  const smallest = SMALLEST_REM * sizeOf(document.documentElement);
  const sizes = new Map(lines.map((element) => [element, fittingSize(element, smallest)]));
  for (const selector of ONE_SIZE) {
    const alike = lines.filter((element) => element.matches(selector));
    const least = Math.min(...alike.map((element) => sizes.get(element)));
    for (const element of alike) sizes.set(element, least);
  }
  for (const [element, size] of sizes) element.style.fontSize = `${size}px`;
  for (const element of lines.filter(isTooWide)) element.classList.add("wrapped");
}
