// One page of the log at a time. The server filters and pages, and the first page is live.
import { follow } from "./api.js";
import { chartQuery, showChart } from "./chart.js";
import { showDay } from "./day.js";
import { announce, arrange, byId, element, fill, hasFocus, isUsable, setUsable } from "./dom.js";
import { Row } from "./row.js";
import { counted, figure } from "./words.js";

const TYPING_MS = 120;

/** By the calls' numbers, newest first. */
let rows = new Map();
/** The page has the calls before this number, or else the newest. */
let before;
/** Each button leads to the page before its number. */
let next = {};
let following;

const filters = () => Object.fromEntries(new FormData(byId("filters")));

function showCallers(callers) {
  const select = byId("filters").elements.caller;
  const [any, ...known] = select.options;
  const names = [...new Set([...callers, select.value])].filter(Boolean).sort();
  const optionFor = (value) =>
    known.find((option) => option.value === value) ?? element("option", { value }, value);
  arrange(select, [any, ...names.map(optionFor)]);
}

function showRows(calls) {
  const list = byId("rows");
  const hadFocus = hasFocus(list);
  rows = new Map(calls.map((call) => [call.number, rows.get(call.number) ?? new Row()]));
  for (const call of calls) rows.get(call.number).show(call);
  arrange(
    list,
    Array.from(rows.values(), (row) => row.node),
  );
  if (hadFocus && !hasFocus(list)) byId("timeline-title").focus();
}

function showPager({ rows: calls, matching, newer, above, unreadable }) {
  const range = `${figure(newer + 1)}–${figure(newer + calls.length)} of ${figure(matching)}`;
  const damage = unreadable > 0 && `${counted(unreadable, "line")} could not be read`;
  fill(byId("range"), [calls.length > 0 && range, damage].filter(Boolean).join(" · "));
  byId("pager").hidden = matching === 0 && !damage;
  setUsable(byId("newer"), before !== undefined);
  setUsable(byId("older"), newer + calls.length < matching);
  next = { older: calls.at(-1)?.number, newer: above ?? undefined };
}

function showEmptiness() {
  byId("rows-empty").hidden = rows.size > 0;
  fill(
    byId("rows-empty"),
    Object.values(filters()).some(Boolean)
      ? "No call passes these filters."
      : "Nothing is logged yet. Tool calls appear here, and the commands that the guard acts on.",
  );
}

/** Follows the view that the controls describe. A tab that is out of sight follows none. */
function refollow({ isOtherPage = false } = {}) {
  following?.abort();
  if (document.hidden) return;
  following = new AbortController();
  const query = { ...filters(), ...chartQuery(), before };
  const show = (view) => {
    // New calls must not push out the one that is being read, so the page then stays where it is.
    const isPushedOut = ([number, row]) => row.isInUse && number < view.rows.at(-1)?.number;
    if (!isOtherPage && before === undefined && [...rows].some(isPushedOut)) {
      before = Math.max(...rows.keys()) + 1;
      return refollow();
    }
    showRows(view.rows);
    showDay(view.day);
    showPager(view);
    showEmptiness();
    showCallers(view.callers);
    showChart(view.chart);
    if (isOtherPage) announce(`${counted(view.matching, "call")} found.`);
    isOtherPage = false;
  };
  follow("timeline", () => ({ query }), show, following.signal);
}

function turn(direction) {
  if (!isUsable(byId(direction))) return;
  before = next[direction];
  for (const id of ["newer", "older"]) setUsable(byId(id), false);
  byId("timeline-title").focus();
  refollow({ isOtherPage: true });
}

export function startTimeline() {
  let typing;
  byId("filters").addEventListener("submit", (event) => event.preventDefault());
  byId("filters").addEventListener("input", () => {
    clearTimeout(typing);
    typing = setTimeout(() => {
      before = undefined;
      refollow({ isOtherPage: true });
    }, TYPING_MS);
  });
  for (const id of ["older", "newer"]) byId(id).addEventListener("click", () => turn(id));
  byId("spans").addEventListener("change", () => refollow());
  document.addEventListener("visibilitychange", () => refollow());
  refollow();
}
