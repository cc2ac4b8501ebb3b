// The requests that wait. A click must never land on another request than the one that was aimed
// at. So new cards go at the end, a settled one keeps its place while the pointer is near, and a
// card that has just appeared or moved takes no approval for a moment.
import { Card } from "./card.js";
import { announce, byId, fill, hasFocus } from "./dom.js";
import { counted } from "./words.js";

const SWEEP_MS = 1000;
/** Time to read what became of a request. */
const LINGER_MS = 4000;

/** By their seals. */
const cards = new Map();
const places = new WeakMap();

export const knownSeals = () => [...cards].flatMap(([seal, card]) => (card.settledAt ? [] : seal));

function disarmMoved() {
  for (const card of cards.values()) {
    const place = card.node.offsetTop + card.node.offsetHeight;
    if (places.get(card) !== place) card.disarm();
    places.set(card, place);
  }
}

function sweep() {
  const isPointedAt = matchMedia("(hover: hover)").matches && byId("queue").matches(":hover");
  if (isPointedAt) return;
  for (const [seal, { node, settledAt }] of cards) {
    if (!settledAt || Date.now() < settledAt + LINGER_MS) continue;
    if (node.querySelector(":focus-visible")) continue;
    if (hasFocus(node)) byId("queue-title").focus({ preventScroll: true });
    node.remove();
    cards.delete(seal);
    // Even those above it move, if the page scrolls for being shorter.
    for (const card of cards.values()) card.disarm();
  }
  byId("queue-empty").hidden = cards.size > 0;
}

export function showRequests(requests) {
  const waiting = new Set(requests.map(({ seal }) => seal));
  for (const [seal, card] of cards) if (!waiting.has(seal)) card.withdraw();
  // Of a request that was known when the page asked, the server sends only the seal.
  const fresh = requests.filter(({ seal, id }) => id && !cards.has(seal));
  for (const request of fresh) {
    const card = new Card(request);
    cards.set(request.seal, card);
    byId("cards").append(card.node);
  }
  byId("queue-empty").hidden = cards.size > 0;
  byId("queue-count").hidden = waiting.size === 0;
  fill(byId("queue-count"), String(waiting.size));
  document.title = waiting.size > 0 ? `(${waiting.size}) hubward` : "hubward";
  if (fresh.length > 0) announce(`${counted(waiting.size, "request")} waiting.`);
}

export function startQueue() {
  new ResizeObserver(disarmMoved).observe(byId("cards"));
  setInterval(sweep, SWEEP_MS);
}
