// Calls over time, in stacked bars.
import { byId, element, fill, shape } from "./dom.js";
import { counted, dayOf, figure, minuteOf } from "./words.js";

const SPANS = {
  hour: { step: 120, bars: 30, name: "hour", label: minuteOf },
  day: { step: 3600, bars: 24, name: "24 hours", label: minuteOf },
  month: { step: 86_400, bars: 30, name: "30 days", label: dayOf },
};
/** From the bottom up. */
const FATES = ["allowed", "failed", "held", "refused", "person"];
const nameOf = (fate) => (fate === "person" ? "by you" : fate);
const [WIDTH, HEIGHT, GAP] = [300, 72, 2];
/** So that one refusal among a thousand calls can be seen. */
const LEAST_HEIGHT = 2;

const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const totalOf = (bar) => sum(FATES.map((fate) => bar[fate]));
const inWords = (bar) => FATES.map((fate) => `${figure(bar[fate])} ${nameOf(fate)}`).join(", ");

export function chartQuery() {
  const { step, bars } = SPANS[byId("spans").querySelector(":checked").value];
  return { step, bars, east: -60 * new Date().getTimezoneOffset() };
}

function barOf(bar, { x, width, scale, title }) {
  let y = HEIGHT;
  const parts = FATES.filter((fate) => bar[fate] > 0).map((fate) => {
    const height = Math.max(bar[fate] * scale, LEAST_HEIGHT);
    y -= height;
    return shape("rect", { class: fate, x, y, width, height });
  });
  const slot = shape("rect", { class: "slot", x, y: 0, width, height: HEIGHT });
  return shape("g", {}, shape("title", {}, title), slot, parts);
}

export function showChart({ start, step, bars }) {
  const { name, label } = Object.values(SPANS).find((span) => span.step === step);
  const timeOf = (index) => label((start + index * step) * 1000);
  const heights = bars.map(totalOf);
  const peak = Math.max(...heights);
  const totals = Object.fromEntries(FATES.map((fate) => [fate, sum(bars.map((bar) => bar[fate]))]));
  const pitch = (WIDTH + GAP) / bars.length;
  const scale = (HEIGHT - (FATES.length - 1) * LEAST_HEIGHT) / peak;
  const busiest = `The most, ${counted(peak, "call")}, came from ${timeOf(heights.indexOf(peak))}.`;
  const summary = `In the last ${name}: ${peak > 0 ? `${inWords(totals)}. ${busiest}` : "no calls."}`;
  fill(
    byId("chart"),
    shape(
      "svg",
      {
        viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
        preserveAspectRatio: "none",
        role: "img",
        "aria-label": summary,
      },
      bars.map((bar, index) =>
        barOf(bar, {
          x: index * pitch,
          width: pitch - GAP,
          scale,
          title: `${timeOf(index)}: ${inWords(bar)}`,
        }),
      ),
    ),
    element(
      "p.axis",
      { "aria-hidden": true },
      [timeOf(0), peak > 0 ? `peak: ${counted(peak, "call")}` : "no calls", "now"].map((text) =>
        element("span", {}, text),
      ),
    ),
    element(
      "ul.legend",
      {},
      FATES.map((fate) =>
        element(
          `li.${fate}`,
          {},
          element("b", {}, figure(totals[fate])),
          " ",
          element("span", {}, nameOf(fate)),
        ),
      ),
    ),
  );
}
