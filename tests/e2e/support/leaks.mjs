// Searches for a secret, as it is and in the encodings that HTTP and git give it.
import { readdirSync, readFileSync, readlinkSync } from "node:fs";
import { join } from "node:path";

/** The base64 characters that depend on `secret` alone when `offset` bytes come before it. */
function base64Core(secret, offset) {
  const bytes = Buffer.concat([Buffer.alloc(offset), Buffer.from(secret)]);
  const start = Math.ceil((offset * 8) / 6);
  return bytes.toString("base64").slice(start, Math.floor((bytes.length * 8) / 6));
}

function spellings(secret) {
  const everyByte = Buffer.from(secret).toString("hex").replace(/../g, "%$&");
  const forms = {
    plain: [secret],
    "URL-encoded": [encodeURIComponent(secret), everyByte, everyByte.toUpperCase()],
    // One of the three offsets fits any prefix, that of a Basic header included.
    base64: [0, 1, 2].flatMap((offset) => {
      const core = base64Core(secret, offset);
      return [core, encodeURIComponent(core), core.replaceAll("+", "-").replaceAll("/", "_")];
    }),
  };
  return Object.entries(forms).map(([form, needles]) => [form, [...new Set(needles)]]);
}

/** Gives a function that names the form in which text or a Buffer holds `secret`, if it does. */
export function secretDetector(secret) {
  const forms = spellings(secret);
  return (content) =>
    forms.find(([, needles]) => needles.some((each) => content.includes(each)))?.[0];
}

/** Everything under `folder`, as `{path, entry}`. Links are not followed. */
export function* walk(folder) {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    yield { path, entry };
    if (entry.isDirectory()) yield* walk(path);
  }
}

/** Each `{path, form}` under `folder` whose name, content or link target holds `secret`. */
export function findLeaks(folder, secret) {
  const detect = secretDetector(secret);
  const leaks = [];
  for (const { path, entry } of walk(folder)) {
    let form = detect(entry.name);
    if (entry.isFile()) form ??= detect(readFileSync(path));
    if (entry.isSymbolicLink()) form ??= detect(readlinkSync(path));
    if (form) leaks.push({ path, form });
  }
  return leaks;
}
