// The grants, and what each caller has read.
import { ask } from "./api.js";
import { announce, byId, element, fill, isUsable, marked, setUsable } from "./dom.js";
import { until } from "./words.js";

/** By the grants' ids. One that has ended keeps its place, so that no other moves under a click. */
const items = new Map();

function itemFor({ id, allows }) {
  const term = element("p.quiet", { role: "status" });
  const click = () =>
    isUsable(button) &&
    ask("end-grant", { id }).then(
      () => announce(`Ended the grant for ${allows}.`),
      (error) => announce(error.message),
    );
  const button = element("button.small", { click, "aria-label": `Revoke ${allows}` }, "Revoke");
  const node = element(
    "li.grant",
    {},
    element("div", {}, element("p", {}, marked(allows)), term),
    button,
  );
  return { node, term, button };
}

export function showGrants(grants) {
  for (const grant of grants.filter(({ id }) => !items.has(id))) {
    items.set(grant.id, itemFor(grant));
    byId("grant-list").append(items.get(grant.id).node);
  }
  for (const [id, { node, term, button }] of items) {
    const grant = grants.find((one) => one.id === id);
    fill(term, grant ? until(grant.expiry) : "ended");
    setUsable(button, Boolean(grant));
    node.classList.toggle("ended", !grant);
  }
  byId("grants-empty").hidden = items.size > 0;
}

const sourceOf = ({ name, visibility, checkout }) =>
  element(
    "p",
    {},
    element("code", {}, marked(name)),
    " ",
    element("span.quiet", {}, visibility, checkout && [", by working in ", marked(checkout)]),
  );

export function showReaders(readers) {
  fill(
    byId("reader-list"),
    readers.map(({ caller, sources }) =>
      element("li", {}, element("h3", {}, marked(caller)), sources.map(sourceOf)),
    ),
  );
  byId("readers-empty").hidden = readers.length > 0;
}
