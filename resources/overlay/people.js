// A contestant as a row of a list, for the standings and the ceremony's pages.
import { paint } from "./colours.js";
import { box, joined, line } from "./elements.js";

// `everyone` decides the columns, so that they line up and none is empty throughout.
export function personRow(person, everyone) {
  const hasRanks = everyone.some((each) => each.rank !== null);
  const note = joined(person.school, !person.official && person.place);
  const row = box(
    "person",
    hasRanks && line("rank figure", String(person.rank ?? "–")),
    box("who", line("person-name", person.name || "–"), line("person-school", note)),
    line("score figure", person.score),
  );
  row.classList.toggle("awarded", Boolean(person.colour));
  return paint(row, person.colour);
}

// Read downwards, then across.
export function inColumns(rows, length) {
  const columns = [];
  for (let start = 0; start < rows.length; start += length) {
    columns.push(box("column", ...rows.slice(start, start + length)));
  }
  return box("columns", ...columns);
}
