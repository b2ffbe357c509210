// The live cutoffs, the latest score and the chart.
import { chart } from "./chart.js";
import { paint } from "./colours.js";
import { box, entering, joined, line, NO_BREAK_SPACE, text } from "./elements.js";
import { currentPage } from "./pages.js";

const TIERS_A_PAGE = 8;
const MOST_WITH_DETAILS = { full: 4, lower: 3, corner: 3 };

function neighbours(side, people) {
  const rows = people.map((person) => box("neighbour", line("", person.name), text("score", person.score)));
  return box(side, ...rows);
}

function besideTheLine(tier, count) {
  const inside = neighbours("inside", tier.last_in.slice(-count));
  return box("neighbours", inside, neighbours("outside", tier.first_out.slice(0, count)));
}

function tierCard(tier, neighbourCount, noRange) {
  const figures = box(
    "figures",
    box("tier-name", line("label", tier.label), text("moved", tier.moved)),
    entering(line("cutoff figure", tier.cutoff ?? "–"), `cutoff ${tier.name} ${tier.cutoff}`),
    line("counts", tier.counts),
    line("range", tier.range || noRange),
  );
  return paint(box("tier", figures, neighbourCount && besideTheLine(tier, neighbourCount)), tier.colour);
}

function density(count, layout) {
  if (count === 1) return "single";
  return count > MOST_WITH_DETAILS[layout] ? "many" : "several";
}

function latestPanel({ latest, words }) {
  if (!latest) return box("latest panel", line("waiting", words.waiting));
  const who = box("latest-who", line("latest-name", latest.name), text("latest-score", latest.score));
  const standing = box(
    "latest-standing",
    line("latest-place", joined(latest.school, latest.place, latest.verdict)),
    paint(line("latest-award pill", latest.award), latest.colour),
  );
  entering(who, `latest ${latest.name} ${latest.score}`);
  return box("latest panel", line("caption", latest.kind), who, standing);
}

function historyPanel(state) {
  const drawing = chart(state);
  return drawing && box("history panel", line("caption", state.words.history), drawing);
}

export function cutoffPicture(state, layout) {
  const isFull = layout === "full";
  const page = currentPage(state.tiers, TIERS_A_PAGE);
  const kind = density(state.tiers.length, layout);
  const neighbourCount = isFull && { single: 3, several: 1, many: 0 }[kind];
  // Where only some tiers have a range, the others keep its room, so that the figures stay level.
  const noRange = state.tiers.some((tier) => tier.range) ? NO_BREAK_SPACE : "";
  const tiers = box("tiers", ...page.items.map((tier) => tierCard(tier, neighbourCount, noRange)));
  tiers?.style.setProperty("--columns", Math.ceil(page.items.length / 2));
  return box(`cutoffs ${kind}`, tiers, box("beneath", latestPanel(state), isFull && historyPanel(state)));
}
