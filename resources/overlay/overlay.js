// Runs in OBS's Chromium 103. Every text from the contest goes in through textContent, never as markup.
"use strict";

const MEDALS = { gold: "#e0a815", silver: "#9aa7b8", bronze: "#c0733a" };
const OTHERS = ["#3b6ff0", "#12a594", "#9a5fe0", "#d6568c"];
const wanted = new URLSearchParams(location.search).get("layout");
const layout = ["corner", "full"].includes(wanted) ? wanted : "lower";
const board = document.getElementById("board");
const byId = (id) => document.getElementById(id);

function tierColour(tier, at) {
  if (Object.hasOwn(MEDALS, tier.name)) return MEDALS[tier.name];
  return at ? OTHERS[at % OTHERS.length] : "var(--accent)";
}

// A dark colour would vanish on the dark panels.
function readable(colour) {
  const channels = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
  const dark = (Math.max(...channels) + Math.min(...channels)) / 2 < 160;
  return `rgb(${channels.map((value) => Math.round(dark ? value + (255 - value) * 0.3 : value))})`;
}

// Shrinks to fit; past half its size it takes two lines, and is cut short only after that.
function fit(element) {
  element.style.fontSize = "";
  element.classList.remove("wrapped");
  if (element.scrollWidth <= element.clientWidth) return;
  const size = parseFloat(getComputedStyle(element).fontSize);
  const ratio = (element.clientWidth - 4) / element.scrollWidth;
  element.style.fontSize = `${size * Math.max(0.5, ratio)}px`;
  element.classList.toggle("wrapped", ratio < 0.5);
}

function put(element, text, rise = 0) {
  if (element.textContent === text) return;
  element.textContent = text;
  if (!rise) return;
  const from = { opacity: 0, transform: `translateY(${rise}em)` };
  element.animate([from, { opacity: 1, transform: "none" }], { duration: 500, easing: "cubic-bezier(.2,.8,.3,1)" });
}

function showPeople(list, people) {
  list.replaceChildren(
    ...people.map((person) => {
      const row = document.createElement("li");
      for (const text of [person.name, person.score]) row.appendChild(document.createElement("span")).textContent = text;
      return row;
    }),
  );
}

function showTiers(tiers) {
  const holder = byId("tiers");
  while (holder.children.length > tiers.length) holder.lastElementChild.remove();
  while (holder.children.length < tiers.length) holder.append(byId("tier").content.firstElementChild.cloneNode(true));
  const neighbours = tiers.length > 1 ? 1 : 3;
  tiers.forEach((tier, at) => {
    const part = (name) => holder.children[at].querySelector(`.${name}`);
    holder.children[at].style.setProperty("--tier", tierColour(tier, at));
    put(part("cutoff"), tier.cutoff ?? "–", tier.moved.startsWith("▼") ? -0.3 : 0.3);
    for (const name of ["label", "moved", "counts", "range"]) put(part(name), tier[name]);
    showPeople(part("inside"), tier.last_in.slice(-neighbours));
    showPeople(part("outside"), tier.first_out.slice(0, neighbours));
  });
}

function showLatest(state) {
  const person = state.latest;
  put(byId("latest-kind"), person ? person.kind : state.words.waiting);
  put(byId("latest-name"), person ? person.name : "", 0.4);
  put(byId("latest-score"), person ? person.score : "", 0.4);
  put(byId("latest-place"), person ? [person.school, person.place, person.verdict].filter(Boolean).join(" · ") : "");
  put(byId("latest-award"), person ? person.award : "");
  const tier = state.tiers[person?.tier]; // a mention has none
  byId("latest").style.setProperty("--tier", tier ? tierColour(tier, person.tier) : "var(--muted)");
}

function drawn(name, attributes, text = "") {
  const element = document.createElementNS(byId("chart").namespaceURI, name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.textContent = text;
  return element;
}

function showHistory({ history, tiers }) {
  const cutoffs = history.flatMap((row) => row.slice(1)).filter((cutoff) => cutoff !== null);
  cutoffs.sort((one, other) => one - other);
  const [low, high, last] = [cutoffs[0], cutoffs.at(-1), history.at(-1)?.[0]];
  const first = history[0]?.[0];
  const x = (number) => 90 + (last > first ? (number - first) / (last - first) : 1) * 596;
  const y = (cutoff) => (high === low ? 100 : 184 - ((cutoff - low) / (high - low)) * 168);
  const marks = [...new Set(cutoffs.length ? [low, high] : [])].flatMap((cutoff) => [
    drawn("path", { class: "rule", d: `M90 ${y(cutoff)}H686` }),
    drawn("text", { x: 78, y: y(cutoff) + 8 }, cutoff),
  ]);
  const lines = tiers.map((tier, at) => {
    const steps = history.map(([number, ...row], step) => {
      if (row[at] === null) return "";
      const joined = step && history[step - 1][at + 1] !== null;
      return joined ? `H${x(number)}V${y(row[at])}` : `M${x(number)} ${y(row[at])}h0`;
    });
    const line = drawn("path", { class: "line", d: steps.join("") });
    line.style.stroke = tierColour(tier, at);
    return line;
  });
  byId("chart").replaceChildren(...marks, ...lines);
}

function fitAll() {
  board.querySelectorAll("#title, #latest-name, #latest-score, #latest-place, .cutoff, .counts, .range, .label, li span").forEach(fit);
}

function show(state) {
  document.documentElement.lang = state.language;
  board.hidden = false;
  board.className = layout;
  board.classList.toggle("holding", state.holding);
  board.classList.toggle("final", state.final);
  board.classList.toggle("rehearsal", state.rehearsal);
  board.classList.toggle("many", state.tiers.length > 1);
  board.style.setProperty("--accent", readable(state.colour));
  byId("logo").hidden = !state.logo;
  if (state.logo && byId("logo").getAttribute("src") !== state.logo) byId("logo").src = state.logo;
  put(byId("title"), [state.title, state.group].filter(Boolean).join(" · "));
  for (const name of ["status", "progress"]) put(byId(name), state[name]);
  put(byId("holding"), state.words.holding);
  put(byId("history-title"), state.words.history);
  showTiers(state.tiers);
  showLatest(state);
  if (layout === "full") showHistory(state);
  fitAll();
}

// The browser's own retry gives up after an error status. The last picture stays up meanwhile.
function connect() {
  const events = new EventSource("events");
  events.onmessage = (event) => show(JSON.parse(event.data));
  events.onerror = () => {
    events.close();
    setTimeout(connect, 1000);
  };
}

byId("logo").onload = fitAll;
addEventListener("resize", fitAll);
connect();
