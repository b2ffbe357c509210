// The ceremony's cards, and the lower third that has only a name.
import { paint } from "./colours.js";
import { box, entering, joined, line } from "./elements.js";
import { currentPage } from "./pages.js";
import { inColumns, personRow } from "./people.js";

const CALLED_TOGETHER = 12; // those called at once are never split over pages
const MOST_ON_A_FULL_PAGE = 24;
const MOST_CHAMPIONS_IN_LARGE = { full: 3, lower: 3, corner: 2 };
const CONFETTI = 48;

function ornament(classes) {
  const element = document.createElement("div");
  element.className = classes;
  return element;
}

// It bears the place, or else a star.
function medal(rank) {
  return box("medal", box("disc", rank ? line("figure", String(rank)) : ornament("star")));
}

function celebration() {
  const pieces = Array.from({ length: CONFETTI }, (_, at) => {
    const piece = ornament("confetti");
    piece.style.setProperty("--along", (at * 0.618) % 1);
    piece.style.animationDuration = `${4 + ((at * 7) % 11) / 3}s`;
    piece.style.animationDelay = `${-((at * 13) % 17) / 2}s`;
    return piece;
  });
  return box("celebration", ornament("rays"), ...pieces);
}

function announcement(card, key) {
  const words = box("words", line("headline", card.heading), line("detail", card.detail));
  return box("card panel", entering(medal(null), key), entering(words, key, 150));
}

function winner(person, key, delay) {
  const facts = box("facts", line("", person.place), line("score", person.score));
  const words = box("winner", line("headline", person.name), line("detail", person.school), facts);
  return entering(words, key, delay);
}

function winnerCard(card, key) {
  const [person] = card.people;
  const words = box("words", line("award-name", card.heading), winner(person, key, 150));
  return box("card panel", entering(medal(person.rank), key), words);
}

function championCard(card, key) {
  const heading = entering(line("award-name", joined(card.heading, card.detail)), key, 200);
  const champions = box("champions", ...card.people.map((person) => winner(person, key, 700)));
  const kind = card.people.length > 1 ? "joint" : "sole";
  const emblem = entering(medal(null), key);
  return box(`card champion ${kind} panel`, celebration(), emblem, box("words", heading, champions));
}

function columnCount(people, layout) {
  if (layout === "lower") return Math.min(people, 4);
  if (people <= 4) return 1;
  return people > CALLED_TOGETHER && layout === "full" ? 3 : 2;
}

function listCard({ card, picture }, layout) {
  const size = layout === "full" ? MOST_ON_A_FULL_PAGE : CALLED_TOGETHER;
  const page = currentPage(card.people, size);
  const onAPage = Math.min(card.people.length, size);
  const columns = columnCount(onAPage, layout);
  const rows = page.items.map((person, at) => entering(personRow(person, card.people), page.key, at * 30));
  const head = box("list-head", line("list-title", card.heading), line("list-detail", card.detail), page.number);
  const list = inColumns(rows, Math.ceil(onAPage / columns));
  return box(`list panel across-${columns}`, picture === "champion" && celebration(), head, list);
}

function cardOf(state, layout) {
  const { card, picture } = state;
  const count = card.people.length;
  const key = JSON.stringify(card);
  if (!count) return announcement(card, key);
  if (picture === "champion" && count <= MOST_CHAMPIONS_IN_LARGE[layout]) return championCard(card, key);
  if (picture === "winners" && count === 1) return winnerCard(card, key);
  return listCard(state, layout);
}

export const ceremonyPicture = (state, layout) => paint(cardOf(state, layout), state.card.colour);

// In a ceremony it names only those being called: the last winner must not linger under the next award.
function peopleToName({ card, picture, latest }) {
  if (card) return picture === "together" ? [] : card.people;
  return latest ? [latest] : [];
}

export function namePicture(state) {
  const [person] = currentPage(peopleToName(state), 1).items;
  if (!person?.name) return null;
  const award = joined(state.picture === "champion" && state.card.heading, person.award);
  const beneath = box("strap-details", line("latest-award pill", award), line("latest-place", person.school));
  const strap = box("strap", line("latest-name", person.name), beneath);
  return entering(paint(strap, person.colour), `strap ${person.name}`);
}
