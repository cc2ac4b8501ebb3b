// A request's text, with any diff in it coloured. Long lines wrap, so that nothing is off to a side.
import { element, marked } from "./dom.js";
import { counted } from "./words.js";

/** The rest stay plain, so that no text can make the page slow. */
const MOST_RUNS = 2000;

const KINDS = [
  [/^(=== |diff --git |--- a\/|--- \/dev\/null)/, "file"],
  [/^@@/, "hunk"],
  [/^\+/, "added"],
  [/^-/, "removed"],
];

/** Neighbouring lines of one kind, as `{kind, lines}`. A diff begins with a file or a hunk. */
function runsIn(lines) {
  const runs = [];
  let isInDiff = false;
  for (const line of lines) {
    const found = KINDS.find(([pattern]) => pattern.test(line))?.[1];
    isInDiff ||= found === "file" || found === "hunk";
    const kind = (isInDiff && runs.length < MOST_RUNS && found) || "plain";
    if (runs.at(-1)?.kind !== kind) runs.push({ kind, lines: [] });
    runs.at(-1).lines.push(line);
  }
  return runs;
}

/** Some systems hide their scroll bars, and a person must not take a part for the whole. */
const boxes = new ResizeObserver((entries) => {
  for (const { target: box } of entries) {
    box.parentNode.classList.toggle("scrolls", box.scrollHeight > box.clientHeight);
    if (!box.isConnected) boxes.unobserve(box);
  }
});

export function detailsOf(title, text, { mayHoldDiff = false } = {}) {
  const all = text.trimEnd().split("\n");
  const runs = mayHoldDiff ? runsIn(all) : [{ kind: "plain", lines: all }];
  const box = element(
    "pre",
    { tabindex: 0, role: "group", "aria-label": title },
    runs.map(({ kind, lines }) => element(`span.${kind}`, {}, marked(`${lines.join("\n")}\n`))),
  );
  boxes.observe(box);
  const length = element("span", {}, counted(all.length, "line"));
  return element("figure.details", {}, element("figcaption", {}, title, length), box);
}
