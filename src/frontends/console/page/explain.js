// What the guard would say to a command.
import { ask } from "./api.js";
import { byId, element, fill, marked, prose } from "./dom.js";

const DECISIONS = {
  allow: ["allowed", "Allowed"],
  nudge: ["allowed", "Nudged"],
  ask: ["held", "Held"],
  deny: ["refused", "Refused"],
};

function verdictOf({ decision, rule, before, words, after, message, remedy, notes, problems }) {
  const [tone, badge] = DECISIONS[decision];
  return [
    element(
      "p",
      {},
      element(`span.badge.${tone}`, {}, badge),
      " ",
      rule ? element("code.rule", {}, rule) : "No rule objects to it.",
    ),
    words &&
      element("pre.quoted", {}, marked(before), element("mark", {}, marked(words)), marked(after)),
    message && decision !== "allow" && element("p", {}, "The agent is told: ", prose(message)),
    notes.map((note) => element("p", {}, prose(note))),
    remedy && element("p.quiet", {}, prose(remedy)),
    problems.map((problem) => element("p.problem", {}, marked(problem))),
  ];
}

export function startExplaining() {
  const form = byId("question");
  let asking;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    asking?.abort();
    const { signal } = (asking = new AbortController());
    try {
      const verdict = await ask("explain", Object.fromEntries(new FormData(form)), signal);
      fill(byId("verdict"), verdictOf(verdict));
    } catch (error) {
      if (!signal.aborted) fill(byId("verdict"), element("p.problem", {}, error.message));
    }
  });
  form.elements.command.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    form.requestSubmit();
  });
}
