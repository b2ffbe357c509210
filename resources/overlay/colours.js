// Keeps the awards' colours and the logo readable on both the light and the dark panels.
import { byId } from "./elements.js";

const WHITE = [255, 255, 255];
const NIGHT = [23, 30, 51];
const READABLE = 4.5;
const VISIBLE = 2;
const LOGO_SAMPLE = 48;

function luminance(channels) {
  const [red, green, blue] = channels.map((value) => ((value / 255 + 0.055) / 1.055) ** 2.4);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

function contrast(one, other) {
  const levels = [luminance(one) + 0.05, luminance(other) + 0.05];
  return Math.max(...levels) / Math.min(...levels);
}

function readableOn(ground, colour) {
  const target = ground === WHITE ? 0 : 255;
  let ink = colour;
  while (contrast(ink, ground) < READABLE) ink = ink.map((value) => value + (target - value) * 0.05);
  return ink.map(Math.round);
}

// Gives the styles a colour as a fill (--tint), as text (--ink), and the text to put on that fill (--on-tint).
export function paint(element, hex) {
  if (!element || !hex) return element;
  const colour = [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));
  const ground = byId("board").classList.contains("light") ? WHITE : NIGHT;
  const onTint = contrast(colour, WHITE) > contrast(colour, NIGHT) ? WHITE : NIGHT;
  element.style.setProperty("--tint", colour.join(" "));
  element.style.setProperty("--ink", `rgb(${readableOn(ground, colour)})`);
  element.style.setProperty("--on-tint", `rgb(${onTint})`);
  return element;
}

// The ground on which less of the logo is lost, or nothing when either will do.
function groundFor(image) {
  const canvas = document.createElement("canvas").getContext("2d");
  canvas.drawImage(image, 0, 0, LOGO_SAMPLE, LOGO_SAMPLE);
  const { data } = canvas.getImageData(0, 0, LOGO_SAMPLE, LOGO_SAMPLE);
  const pixels = [];
  for (let at = 0; at < data.length; at += 4) {
    if (data[at + 3] > 64) pixels.push([...data.slice(at, at + 3)]);
  }
  const lostOn = (ground) => pixels.filter((pixel) => contrast(pixel, ground) < VISIBLE).length;
  if (lostOn(WHITE) === lostOn(NIGHT)) return "";
  return lostOn(WHITE) < lostOn(NIGHT) ? "light" : "dark";
}

export function showLogo(address) {
  const logo = byId("logo");
  logo.hidden = !address;
  if (!address || logo.getAttribute("src") === address) return;
  logo.onload = () => (logo.dataset.ground = groundFor(logo));
  logo.src = address;
}
