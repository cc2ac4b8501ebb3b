// One page of the log at a time. The server filters and pages, and the first page is live.
import { follow } from "./api.js";
import { chartQuery, showChart } from "./chart.js";
import { announce, arrange, byId, element, fill, hasFocus, isUsable, setUsable } from "./dom.js";
import { Row } from "./row.js";
import { counted, figure } from "./words.js";

const TYPING_MS = 120;

/** By the calls' numbers, newest first. */
let rows = new Map();
/** For each page that has been turned, the number of its last call. */
let turned = [];
let lastNumber;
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

function showRows(calls, keepsThoseInUse) {
  const list = byId("rows");
  const hadFocus = hasFocus(list);
  const next = new Map(calls.map((call) => [call.number, rows.get(call.number) ?? new Row()]));
  for (const call of calls) next.get(call.number).show(call);
  // New calls must not push out the one that is being read.
  for (const [number, row] of rows) if (keepsThoseInUse && row.isInUse) next.set(number, row);
  rows = new Map([...next].sort(([a], [b]) => b - a));
  arrange(
    list,
    Array.from(rows.values(), (row) => row.node),
  );
  if (hadFocus && !hasFocus(list)) byId("timeline-title").focus();
}

function showPager({ rows: calls, matching, newer, unreadable }) {
  const range = `${figure(newer + 1)}–${figure(newer + calls.length)} of ${figure(matching)}`;
  const damage = unreadable > 0 && `${counted(unreadable, "line")} could not be read`;
  fill(byId("range"), [calls.length > 0 && range, damage].filter(Boolean).join(" · "));
  byId("pager").hidden = matching === 0 && !damage && turned.length === 0;
  setUsable(byId("newer"), turned.length > 0);
  setUsable(byId("older"), newer + calls.length < matching);
  lastNumber = calls.at(-1)?.number;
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
  const query = { ...filters(), ...chartQuery(), before: turned.at(-1) };
  const show = (view) => {
    showRows(view.rows, !isOtherPage);
    showPager(view);
    showEmptiness();
    showCallers(view.callers);
    showChart(view.chart);
    if (isOtherPage) announce(`${counted(view.matching, "call")} found.`);
    isOtherPage = false;
  };
  follow("timeline", () => ({ query }), show, following.signal);
}

function turn(button, pages) {
  if (!isUsable(button)) return;
  turned = pages;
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
      turned = [];
      refollow({ isOtherPage: true });
    }, TYPING_MS);
  });
  byId("older").addEventListener("click", () => turn(byId("older"), [...turned, lastNumber]));
  byId("newer").addEventListener("click", () => turn(byId("newer"), turned.slice(0, -1)));
  byId("spans").addEventListener("change", () => refollow());
  document.addEventListener("visibilitychange", () => refollow());
  refollow();
}
