// Shows what an undo would do, asks, and tells how it went.
import { ask } from "./api.js";
import { detailsOf } from "./diff.js";
import { byId, element, fill, isUsable, linkTo, marked, prose, setUsable } from "./dom.js";

const CONFLICT =
  "Undoing it would overwrite a later change. Fix that by hand, or undo the later action first.";

const listOf = (kind, title, lines) =>
  lines.length > 0 &&
  element(
    `section.${kind}`,
    {},
    element("h3", {}, title),
    element(
      "ul",
      {},
      lines.map((line) => element("li", {}, marked(line))),
    ),
  );

const foldedDiff = (title, diff, isOpen) =>
  diff &&
  element(
    "details",
    isOpen ? { open: "" } : {},
    element("summary", {}, title),
    detailsOf("The diff", diff, { mayHoldDiff: true }),
  );

function reviewOf(
  { changes, conflicts, remains, diff, later_diff, link, redo, place },
  changesTitle,
  showsDiff,
) {
  const isBlocked = conflicts.length > 0;
  return [
    place && element("p.quiet", {}, "In ", element("code", {}, marked(place))),
    listOf("conflicts", "Changed since", conflicts),
    isBlocked && element("p", {}, CONFLICT),
    listOf("changes", isBlocked ? "It would" : changesTitle, changes),
    !isBlocked && changes.length === 0 && element("p", {}, "Nothing needs to change."),
    listOf("remains", "Not undone", remains),
    foldedDiff("What it changed", diff, showsDiff),
    foldedDiff("What has changed since", later_diff, true),
    link && element("p", {}, "See ", linkTo(link)),
    redo && element("p.quiet", {}, "You can undo this in turn, from its line in the timeline."),
  ];
}

function present(title, content, { asks = false, canConfirm = false } = {}) {
  fill(byId("undo-title"), title);
  fill(byId("undo-review"), content);
  fill(byId("undo-close"), asks ? "Cancel" : "Close");
  byId("undo-close").focus();
  byId("undo-confirm").hidden = !asks;
  setUsable(byId("undo-confirm"), canConfirm);
}

const problemOf = (error) => element("p.problem", {}, prose(error.message));

async function takeBack(id, signal) {
  if (!isUsable(byId("undo-confirm"))) return;
  present("Undoing…", element("p.quiet", {}, "It continues if you close this."));
  try {
    const review = await ask("undo", { id }, signal);
    present(
      review.conflicts.length > 0 ? "Not undone" : "Undone",
      reviewOf(review, "What was done"),
    );
  } catch (error) {
    if (!signal.aborted) present("The undo did not finish", problemOf(error));
  }
}

async function preview(id, signal, showsDiff) {
  try {
    const review = await ask("preview", { id }, signal);
    const canConfirm = review.conflicts.length === 0;
    const title = canConfirm ? "Undo this?" : "This cannot be undone now";
    present(title, reviewOf(review, "This will", showsDiff), { asks: canConfirm, canConfirm });
  } catch (error) {
    if (!signal.aborted) present("This cannot be undone now", problemOf(error));
  }
}

let visit;

/** Resolves once the dialog is closed. */
export function offerUndo(id, subject, showsDiff) {
  const dialog = byId("undo");
  // The `close` event comes late, so the dialog can be opened again before the last visit has ended.
  visit?.abort();
  visit = new AbortController();
  const { signal } = visit;
  byId("undo-close").addEventListener("click", () => dialog.close(), { signal });
  byId("undo-confirm").addEventListener("click", () => takeBack(id, signal), { signal });
  fill(byId("undo-subject"), marked(subject));
  dialog.showModal();
  // With its button in place already, lest that appear under a click on "Cancel".
  present("Undo this?", element("p.quiet", {}, "Checking the current state…"), { asks: true });
  preview(id, signal, showsDiff);
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => dialog.open || resolve(visit.abort()), { signal });
  });
}
