// One request, and the person's answer to it.
import { askUntilHeard } from "./api.js";
import { detailsOf } from "./diff.js";
import { element, fill, hasFocus, isUsable, linkTo, marked, prose, setUsable } from "./dom.js";
import { until } from "./words.js";

const DISARMED_MS = 500;

function overlapOf({ source, quotes, is_compared }) {
  const note = (...text) => element("p.quiet", {}, text);
  if (!is_compared) return note("What it sends was not compared with the source.");
  if (quotes.length === 0) {
    return note("No passage of the source was found in it, but it may be reworded or encoded.");
  }
  return [
    note("It repeats this from ", element("code", {}, source), ":"),
    quotes.map((quote) => element("pre.quoted", {}, marked(quote))),
  ];
}

const groundOf = (hold) =>
  element(
    "li",
    {},
    element("p", {}, marked(hold.reason), " ", element("code.rule", {}, hold.rule)),
    hold.source && overlapOf(hold),
  );

const TERMS = [
  { grant: "hour", label: "For an hour", lasts: "for an hour" },
  { grant: "always", label: "Always", lasts: "from now on" },
];

/** Lists what an approval may cover, in one group for each scope. */
function groupsOf({ scopes, covers, covers_askers }) {
  const audiences = [
    { whom: covers, suffix: "" },
    ...(covers === covers_askers
      ? []
      : [{ whom: covers_askers, suffix: ", only the asker", only_asker: true }]),
  ];
  return scopes.map((scope) => ({
    allows: scope.allows,
    extents: audiences.flatMap((audience) =>
      TERMS.map((term) => ({
        ...scope,
        ...audience,
        ...term,
        label: term.label + audience.suffix,
      })),
    ),
  }));
}

export class Card {
  /** When it stopped waiting; 0 until then. */
  settledAt = 0;
  #request;
  #extents;
  #isArmed = false;
  #isSending = false;
  #isWithdrawn = false;
  #timer;
  #approve = element("button.primary", { click: () => this.#answer(true) }, "Approve");
  #reject = element("button.danger", { click: () => this.#answer(false) }, "Reject");
  #extent = element("select", { "aria-label": "How far to allow it", change: () => this.#warn() });
  #name = element("input", { input: () => this.#update(), autocomplete: "off", spellcheck: false });
  #note = element("p.note", { role: "status" });
  #footer = element("footer");
  #exited = element("span.exited", {}, " · the agent has exited");
  #onSettled;

  constructor(request, onSettled) {
    const { id, caller, subject, is_command, target, holds, details, to_be_typed } = request;
    this.#request = request;
    this.#onSettled = onSettled;
    const groups = groupsOf(request);
    this.#extents = [{}, ...groups.flatMap(({ extents }) => extents)];
    fill(
      this.#extent,
      element("option", {}, "Just once"),
      groups.map(({ allows, extents }) =>
        element(
          "optgroup",
          { label: allows },
          extents.map(({ label }) => element("option", {}, label)),
        ),
      ),
    );
    fill(
      this.#footer,
      to_be_typed &&
        element(
          "label.naming",
          {},
          element("span", {}, "To approve it, type ", element("code", {}, to_be_typed)),
          this.#name,
        ),
      element(
        "div.buttons",
        {},
        this.#extents.length > 1 && this.#extent,
        this.#reject,
        this.#approve,
      ),
      this.#note,
    );
    this.node = element(
      "article.panel.card",
      { "aria-labelledby": `request-${id}` },
      element(
        "header",
        {},
        element(
          "h3",
          { id: `request-${id}` },
          is_command ? "A command" : element("code", {}, marked(subject)),
          target && [" on ", element("code", {}, marked(target))],
        ),
        element(
          "p.quiet",
          {},
          `${caller} · request ${id} · `,
          element("span.term", {}, `open ${until(request.expiry)}`),
          this.#exited,
        ),
        request.folder &&
          request.folder !== target &&
          element("p.quiet", {}, "In ", marked(request.folder)),
      ),
      element(
        "ul.grounds",
        { "aria-label": "Why it is held" },
        holds.map(groundOf),
        request.more_holds > 0 && element("li.quiet", {}, `and ${request.more_holds} more`),
      ),
      request.warnings.length > 0 &&
        element(
          "ul.warnings",
          { "aria-label": "Warnings" },
          request.warnings.map((warning) => element("li", {}, warning)),
        ),
      linkTo(request.link),
      is_command && detailsOf("The command", subject),
      details &&
        detailsOf("What would happen", details, {
          mayHoldDiff: !is_command || Boolean(request.link),
        }),
      request.undoing && element("p.quiet", {}, prose(request.undoing)),
      this.#footer,
    );
    this.disarm();
  }

  get isOrphaned() {
    return this.#exited.classList.contains("shown");
  }

  /** The note has its room from the start, so that no card moves. */
  set isOrphaned(isOrphaned) {
    this.#exited.classList.toggle("shown", isOrphaned);
  }

  /** Takes no answer for a moment. */
  disarm() {
    clearTimeout(this.#timer);
    const arm = (isArmed) => {
      this.#isArmed = isArmed;
      this.#update();
    };
    arm(false);
    this.#timer = setTimeout(arm, DISARMED_MS, true);
  }

  /** The server lists it no more. That may be for the answer that is on its way. */
  withdraw() {
    this.#isWithdrawn = true;
    if (!this.#isSending) this.#settle("gone", "It was answered elsewhere, or is outdated.");
  }

  #update() {
    const isNamed = this.#name.value.trim() === this.#request.to_be_typed;
    setUsable(this.#approve, this.#isArmed && isNamed && !this.#isSending);
    setUsable(this.#reject, this.#isArmed && !this.#isSending);
  }

  #warn() {
    const { allows, lasts, whom } = this.#extents[this.#extent.selectedIndex];
    this.#note.className = "note";
    fill(
      this.#note,
      allows && [`This also allows, ${lasts}: `, element("b", {}, marked(allows)), `, to ${whom}`],
    );
  }

  async #answer(approves) {
    if (!isUsable(approves ? this.#approve : this.#reject)) return;
    const { grant, scope, only_asker } = this.#extents[this.#extent.selectedIndex];
    const typed = this.#name.value.trim();
    this.#isSending = true;
    this.#update();
    try {
      const answer = { seal: this.#request.seal, approves, typed, grant, scope, only_asker };
      const [granted] = (await askUntilHeard("answer", answer)).grants;
      const more = granted ? `, and granted ${until(granted.expiry)}` : "";
      if (approves) this.#settle("allowed", `Approved${more}. The agent can try it again now.`);
      else this.#settle("refused", "Rejected. The agent is told so if it tries again.");
    } catch (error) {
      if (this.#isWithdrawn || error.status === 404) this.#settle("gone", error.message);
      this.#note.className = "note problem";
      fill(this.#note, error.message);
    }
    this.#isSending = false;
    this.#update();
  }

  #settle(fate, text) {
    if (this.settledAt) return;
    this.settledAt = Date.now();
    const hadFocus = hasFocus(this.#footer);
    const outcome = element(`p.outcome.${fate}`, { tabindex: -1 }, text);
    this.#footer.style.height = `${this.#footer.getBoundingClientRect().height}px`;
    fill(this.#footer, outcome);
    this.node.classList.add("settled");
    if (hadFocus) outcome.focus({ preventScroll: true });
    this.#onSettled();
  }
}
