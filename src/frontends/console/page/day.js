// What agents did in the last 24 hours, by repository and by session.
import { byId, element, fill, linkTo, marked } from "./dom.js";
import { counted, figure, minuteOf } from "./words.js";

const TONES = { failed: "failed", held: "held", refused: "refused" };

let shown;

function itemOf({ kind, name, title, what, link }) {
  const label = element("code", {}, marked(name));
  return [
    element("dt", {}, element(`span.badge.${TONES[kind] ?? "person"}`, {}, kind)),
    element(
      "dd",
      {},
      linkTo(link, label) || label,
      title && [" ", marked(title)],
      " ",
      element("span.quiet", {}, what),
    ),
  ];
}

const repositoryOf = ({ name, items, more }) =>
  element(
    "li",
    {},
    element("h3", {}, name ? marked(name) : "In no repository"),
    element("dl.deeds", {}, items.map(itemOf)),
    more > 0 && element("p.quiet", {}, `and ${figure(more)} more`),
  );

function sessionOf({
  caller,
  process,
  directory,
  first,
  last,
  calls,
  writes,
  held,
  refused,
  is_running,
}) {
  const figures = [
    counted(calls, "call"),
    counted(writes, "write"),
    `${figure(held)} held`,
    `${figure(refused)} refused`,
  ];
  const span = `${minuteOf(first * 1000)}–${minuteOf(last * 1000)}`;
  return element(
    "li",
    {},
    element(
      "h3",
      {},
      marked(`${caller}:${process}`),
      " ",
      element("span.quiet", {}, span, is_running && ", running"),
    ),
    directory && element("p.quiet", {}, marked(directory)),
    element("p", {}, figures.join(" · ")),
  );
}

export function showDay(day) {
  // Drawing it anew would take the focus off a link.
  if (shown === JSON.stringify(day)) return;
  shown = JSON.stringify(day);
  fill(byId("day-list"), day.repositories.map(repositoryOf));
  byId("day-empty").hidden = day.repositories.length > 0;
  fill(byId("session-list"), day.sessions.map(sessionOf));
  byId("sessions-empty").hidden = day.sessions.length > 0;
}
