// The standings, with each tier's line drawn in, and the recent changes.
import { paint } from "./colours.js";
import { box, entering, joined, line, NO_BREAK_SPACE, text } from "./elements.js";
import { currentPage } from "./pages.js";
import { inColumns, personRow } from "./people.js";

const SHAPES = { full: { rows: 10, columns: 1 }, lower: { rows: 2, columns: 3 }, corner: { rows: 5, columns: 1 } };

function entry(row, everyone, layout) {
  const person = personRow(row, everyone);
  person.classList.toggle("recent", row.recent);
  if (layout === "full" && everyone.some((each) => each.award)) {
    person.insertBefore(line("person-award", row.award || NO_BREAK_SPACE), person.querySelector(".score"));
  }
  return box("entry", person, paint(box("tier-line", line("", row.line_below)), row.colour));
}

function change(latest) {
  const who = box("change-who", line("", latest.name), text("score", latest.score));
  const item = box("change", who, line("caption", joined(latest.place, latest.award) || latest.kind));
  return entering(paint(item, latest.colour), `change ${latest.name} ${latest.score}`);
}

function changesPanel({ standings, words }) {
  if (!standings.recent.length) return null;
  return box("changes panel", line("table-title", words.recent), ...standings.recent.map(change));
}

function newestChange({ standings, words }) {
  const newest = standings.recent[0];
  return newest && `${words.recent}: ${joined(newest.name, newest.score, newest.place)}`;
}

export function standingsPicture(state, layout) {
  const { rows, others } = state.standings;
  const isFull = layout === "full";
  const shape = SHAPES[layout];
  const page = currentPage(rows, shape.rows * shape.columns);
  const entries = page.items.map((row) => entry(row, rows, layout));
  const isLastPage = page.items.at(-1) === rows.at(-1);
  const table = box(
    "table panel",
    box("table-head", line("table-title", state.words.standings), line("others", isLastPage && others), page.number),
    entering(inColumns(entries, shape.rows), page.key) ?? line("waiting", state.words.waiting),
    !isFull && line("newest-change", newestChange(state)),
  );
  return box("standings", table, isFull && changesPanel(state));
}
