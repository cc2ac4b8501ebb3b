// Numbers and times as people read them.

export const figure = (number) => number.toLocaleString("en");
export const counted = (number, noun) => `${figure(number)} ${noun}${number === 1 ? "" : "s"}`;
export const sentence = (text) => text[0].toUpperCase() + text.slice(1).replace(/(?<![.?!])$/, ".");

const format = (options) => new Intl.DateTimeFormat(undefined, options).format;
export const dayOf = format({ month: "short", day: "numeric" });
export const minuteOf = format({ hour: "2-digit", minute: "2-digit", hourCycle: "h23" });
export const secondOf = format({ timeStyle: "medium", hourCycle: "h23" });
export const momentOf = format({ dateStyle: "medium", timeStyle: "medium", hourCycle: "h23" });

export const isToday = (time) => new Date(time).toDateString() === new Date().toDateString();

/** "until 14:05" for a time in seconds, or "permanently" for null. */
export function until(expiry) {
  if (expiry === null) return "permanently";
  const time = expiry * 1000;
  return `until ${isToday(time) ? "" : `${dayOf(time)}, `}${minuteOf(time)}`;
}
