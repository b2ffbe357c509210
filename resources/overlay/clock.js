// The time left in the contest, by this computer's clock.
import { byId } from "./elements.js";

let end = null;

function tick() {
  if (end === null) return;
  const seconds = Math.max(0, Math.ceil(end - Date.now() / 1000));
  const twoDigits = (number) => String(Math.floor(number) % 60).padStart(2, "0");
  byId("time-left").textContent = `${Math.floor(seconds / 3600)}:${twoDigits(seconds / 60)}:${twoDigits(seconds)}`;
}

export function showClock(unixSeconds, caption) {
  end = unixSeconds;
  byId("clock").hidden = end === null;
  byId("clock-caption").textContent = caption;
  tick();
}

setInterval(tick, 250);
