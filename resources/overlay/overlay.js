// Follows the state and draws its picture. Everything here runs in OBS's Chromium 103.
import { ceremonyPicture, namePicture } from "./ceremony.js";
import { showClock } from "./clock.js";
import { paint, showLogo } from "./colours.js";
import { cutoffPicture } from "./cutoff.js";
import { animateNewcomers, byId, joined, line } from "./elements.js";
import { fitLines } from "./fit.js";
import { onPageTurn, startPagesFor } from "./pages.js";
import { standingsPicture } from "./standings.js";

const wanted = new URLSearchParams(location.search).get("layout");
const layout = ["corner", "full", "name"].includes(wanted) ? wanted : "lower";
const board = byId("board");
let state = null;

function picture() {
  if (state.holding) return layout === "full" ? line("stand-by", state.words.holding) : null;
  if (layout === "name") return namePicture(state);
  if (state.card) return ceremonyPicture(state, layout);
  if (state.standings) return standingsPicture(state, layout);
  return cutoffPicture(state, layout);
}

function drawHeader() {
  byId("title").textContent = joined(state.title, state.group);
  byId("progress").textContent = state.progress;
  byId("status").textContent = state.status;
  // A ceremony's results are plainly final.
  byId("status").hidden = Boolean(state.card) && !state.rehearsal;
  showLogo(state.logo);
  showClock(state.clock_end, state.words.time_left);
}

function draw() {
  document.documentElement.lang = state.language;
  board.hidden = false;
  board.className = layout;
  for (const flag of ["light", "holding", "final", "rehearsal"]) board.classList.toggle(flag, state[flag]);
  board.dataset.picture = state.picture;
  paint(board, state.colour);
  drawHeader();
  const drawn = picture();
  const isUntitled = !state.title && !state.group && !state.logo;
  board.classList.toggle("blank", !drawn);
  board.classList.toggle("headless", isUntitled && byId("status").hidden);
  byId("picture").replaceChildren(drawn ?? "");
  fitLines(board);
  animateNewcomers(board);
}

// A new score leaves this the same, so the pages keep their pace.
function subject() {
  const names = state.card?.people.map((person) => person.name);
  return JSON.stringify([state.picture, state.group, state.holding, state.card?.heading, names]);
}

// The browser's own retry gives up after an error status. The last picture stays up meanwhile.
function connect() {
  const events = new EventSource("events");
  events.onmessage = (event) => {
    const received = JSON.parse(event.data);
    if (JSON.stringify(received) === JSON.stringify(state)) return;
    state = received;
    startPagesFor(subject());
    draw();
  };
  events.onerror = () => {
    events.close();
    setTimeout(connect, 1000);
  };
}

onPageTurn(draw);
byId("logo").addEventListener("load", () => fitLines(board));
addEventListener("resize", () => fitLines(board));
connect();
