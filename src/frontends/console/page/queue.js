// The requests that wait. A click must never land on another request than the one that was aimed
// at. So new cards go at the end, a settled one keeps its place for as long as another waits in
// sight, and a card that has just appeared or moved takes no answer for a moment.
import { ask } from "./api.js";
import { Card } from "./card.js";
import { announce, byId, fill, hasFocus, isUsable, setUsable } from "./dom.js";
import { counted } from "./words.js";

const SWEEP_MS = 1000;
/** Time to read what became of a request. */
const LINGER_MS = 4000;

/** By their seals. */
const cards = new Map();
const places = new WeakMap();

const sealsWhere = (test) => [...cards].flatMap(([seal, card]) => (test(card) ? seal : []));
export const knownSeals = () => sealsWhere((card) => !card.settledAt);
const orphanSeals = () => sealsWhere((card) => !card.settledAt && card.isOrphaned);

function disarmMoved() {
  for (const card of cards.values()) {
    const place = card.node.offsetTop + card.node.offsetHeight;
    if (places.get(card) !== place) card.disarm();
    places.set(card, place);
  }
}

function showControls() {
  byId("queue-empty").hidden = cards.size > 0;
  setUsable(byId("clear-settled"), knownSeals().length < cards.size);
  setUsable(byId("dismiss-orphans"), orphanSeals().length > 0);
  byId("queue-controls").classList.toggle("idle", cards.size === 0);
}

function removeSettled() {
  for (const [seal, { node, settledAt }] of cards) {
    if (!settledAt) continue;
    if (hasFocus(node)) byId("queue-title").focus({ preventScroll: true });
    node.remove();
    cards.delete(seal);
  }
  // Even those above them move, if the page scrolls for being shorter.
  for (const card of cards.values()) card.disarm();
  showControls();
}

function sweep() {
  const isPointedAt = matchMedia("(hover: hover)").matches && byId("queue").matches(":hover");
  const isRead = ({ settledAt }) => settledAt && Date.now() > settledAt + LINGER_MS;
  const isInUse = isPointedAt || byId("cards").querySelector(":focus-visible");
  const settled = [...cards.values()].filter(isRead).length;
  if (settled > 0 && (document.hidden || (settled === cards.size && !isInUse))) removeSettled();
}

export function showRequests(requests) {
  const waiting = new Map(requests.map((request) => [request.seal, request]));
  // Of a request that was known when the page asked, the server sends only the seal and `exited`.
  const fresh = requests.filter(({ seal, id }) => id && !cards.has(seal));
  for (const request of fresh) {
    const card = new Card(request, showControls);
    cards.set(request.seal, card);
    byId("cards").append(card.node);
  }
  for (const [seal, card] of cards) {
    if (waiting.has(seal)) card.isOrphaned = waiting.get(seal).exited;
    else card.withdraw();
  }
  showControls();
  byId("queue-count").hidden = waiting.size === 0;
  fill(byId("queue-count"), String(waiting.size));
  document.title = waiting.size > 0 ? `(${waiting.size}) hubward` : "hubward";
  if (fresh.length > 0) announce(`${counted(waiting.size, "request")} waiting.`);
}

export function startQueue() {
  new ResizeObserver(disarmMoved).observe(byId("cards"));
  setInterval(sweep, SWEEP_MS);
  byId("clear-settled").addEventListener("click", removeSettled);
  byId("dismiss-orphans").addEventListener("click", ({ target }) => {
    if (isUsable(target))
      ask("dismiss", { seals: orphanSeals() }).catch((error) => announce(error.message));
  });
}
