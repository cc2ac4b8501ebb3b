// The grants, and what each caller has read.
import { ask } from "./api.js";
import { announce, arrange, byId, element, fill, hasFocus, marked } from "./dom.js";
import { until } from "./words.js";

/** By the grants' ids. */
let items = new Map();

function itemFor({ id, allows, expiry }) {
  const term = element("p.quiet", { role: "status" }, until(expiry));
  const click = () =>
    ask("end-grant", { id }).then(
      () => announce(`Ended the grant for ${allows}.`),
      (error) => fill(term, element("span.problem", {}, error.message)),
    );
  return element(
    "li.grant",
    {},
    element("div", {}, element("p", {}, marked(allows)), term),
    element("button.small", { click, "aria-label": `Revoke ${allows}` }, "Revoke"),
  );
}

export function showGrants(grants) {
  const list = byId("grant-list");
  const hadFocus = hasFocus(list);
  items = new Map(grants.map((grant) => [grant.id, items.get(grant.id) ?? itemFor(grant)]));
  arrange(list, [...items.values()]);
  if (hadFocus && !hasFocus(list)) byId("grants-title").focus();
  byId("grants-empty").hidden = grants.length > 0;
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
