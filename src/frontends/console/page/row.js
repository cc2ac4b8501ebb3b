// One call of the timeline: a line that opens to all that the log has of it.
import { element, fill, hasFocus, linkTo, marked } from "./dom.js";
import { offerUndo } from "./undo.js";
import { dayOf, isToday, minuteOf, momentOf, secondOf } from "./words.js";

const FACTS = {
  command: "Call",
  tool: "Tool",
  directory: "Folder",
  effect: "Effect",
  repository: "Repository",
  ref: "Ref",
  paths: "Paths",
  title: "Title",
  verdict: "Verdict",
  rule: "Rule",
  bypassed: "Bypassed",
  request: "Request",
  approver: "Answered by",
  sources: "Private data",
  outcome: "Outcome",
  error: "Error",
  call: "Id",
};

/** The other badges have the tone of their call's fate. */
const TONES = { Approved: "allowed", Rejected: "refused", Failed: "failed" };

/** Only a shell command has a directory. */
const subjectOf = ({ command, tool = "", directory }) =>
  command ? `${directory ? "$ " : ""}${command}` : tool;

/** A tool's owner and repository are left to the place beside it. */
function gistOf(call) {
  const subject = subjectOf(call).replaceAll("\n", " ⏎ ");
  if (call.directory || !call.tool || !call.repository) return subject;
  const [owner, name] = call.repository.split("/");
  return subject.replace(` owner=${owner} repo=${name}`, "");
}

function summaryOf(call) {
  const { time, caller = "", repository, ref, directory, rule, fate, badge, title, link } = call;
  const tone = TONES[badge] ?? fate;
  const when = isToday(time) ? secondOf(time) : `${dayOf(time)} ${minuteOf(time)}`;
  // The lines of one command's writes differ only in their repository and ref.
  const place = directory && repository && ref ? `${repository}@${ref}` : repository;
  const [, number] = /\/(?:issues|pull)\/(\d+)/.exec(link) ?? [];
  const context = [
    fate !== "person" && caller,
    place && number ? `${place}#${number}` : place,
    title,
    fate !== "allowed" && rule,
  ];
  return [
    element("time", { datetime: new Date(time).toISOString() }, when),
    element(`span.badge.${tone}`, {}, badge),
    element("code.gist", {}, marked(gistOf(call))),
    element("span.context", {}, context.filter(Boolean).join(" · ")),
  ];
}

function factsOf(call) {
  const fact = (name, text) => text && [element("dt", {}, name), element("dd", {}, marked(text))];
  return [
    fact("Time", momentOf(call.time)),
    fact("Caller", call.caller),
    Object.entries(FACTS).map(([key, name]) => fact(name, call[key])),
    call.link && [element("dt", {}, "Link"), element("dd", {}, linkTo(call.link))],
    call.final && fact("No undo", call.final.join(" ") || "This cannot be undone."),
  ];
}

export class Row {
  #call;
  #summary = element("summary");
  #facts = element("dl");
  #changes = element(
    "button.small.changes",
    { click: () => this.#offerUndo(true) },
    "Show the changes",
  );
  #details = element(
    "details",
    { toggle: () => this.#showFacts() },
    this.#summary,
    this.#facts,
    this.#changes,
  );
  #undo = element("button.small", { click: () => this.#offerUndo() }, "Undo");
  #end = element("div.end");
  node = element("li", {}, this.#details, this.#end);

  get isInUse() {
    return this.#details.open || hasFocus(this.node);
  }

  show(call) {
    const dated = { ...call, isToday: isToday(call.time) };
    if (JSON.stringify(dated) === JSON.stringify(this.#call)) return;
    this.#call = dated;
    fill(this.#summary, summaryOf(call));
    this.#showFacts();
    this.#changes.hidden = call.undo !== "possible";
    this.node.classList.toggle("undone", call.undo === "done");
    if (call.undo === "possible") {
      this.#undo.setAttribute("aria-label", `Undo ${gistOf(call)}`);
      if (!this.#undo.isConnected) fill(this.#end, this.#undo);
      return;
    }
    if (hasFocus(this.#end)) this.#summary.focus();
    fill(this.#end, call.undo === "done" && element("span.quiet", {}, "Undone"));
  }

  #showFacts() {
    fill(this.#facts, this.#details.open && factsOf(this.#call));
  }

  async #offerUndo(showsDiff = false) {
    await offerUndo(this.#call.call, subjectOf(this.#call), showsDiff);
    (this.#undo.isConnected ? this.#undo : this.#summary).focus();
  }
}
