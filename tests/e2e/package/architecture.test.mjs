// docs/architecture.md, held against the source.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { CHECKOUT } from "../support/index.mjs";
import { walk } from "../support/leaks.mjs";

const SOURCE = join(CHECKOUT, "src");
const page = readFileSync(join(CHECKOUT, "docs/architecture.md"), "utf8");
const layers = readdirSync(SOURCE);

test("the files and the names that it mentions exist", () => {
  const files = Array.from(
    page.matchAll(/`([a-z_/]+\/[a-z_]+\.(?:[ch]pp|inc|cmake))`/g),
    ([, file]) => file,
  );
  const missing = files.filter(
    (file) => ![CHECKOUT, SOURCE].some((root) => existsSync(join(root, file))),
  );
  const names = Array.from(page.matchAll(/`([a-z]+)::(\w+)/g)).filter(([, layer]) =>
    layers.includes(layer),
  );
  for (const [, layer, name] of names) {
    const headers = Array.from(walk(join(SOURCE, layer)), ({ path }) => path).filter((path) =>
      path.endsWith(".hpp"),
    );
    const declares = (path) => new RegExp(`\\b${name}\\b`).test(readFileSync(path, "utf8"));
    if (!headers.some(declares)) missing.push(`${layer}::${name}`);
  }
  assert.ok(files.length > 0 && names.length > 0);
  assert.deepEqual(missing, []);
});
