// docs/architecture.md, held against the source.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { CHECKOUT } from "../../support/index.mjs";
import { walk } from "../../support/leaks.mjs";

const SOURCE = join(CHECKOUT, "src");
const page = readFileSync(join(CHECKOUT, "docs/architecture.md"), "utf8");

test("the files and the names that it mentions exist", () => {
  const files = Array.from(
    page.matchAll(/`([a-z_/]+\/[a-z_]+\.(?:[ch]pp|inc|cmake))`/g),
    ([, file]) => file,
  );
  const missing = files.filter(
    (file) => ![CHECKOUT, SOURCE].some((root) => existsSync(join(root, file))),
  );
  const headers = Array.from(walk(SOURCE), ({ path }) => path)
    .filter((path) => path.endsWith(".hpp"))
    .map((path) => readFileSync(path, "utf8"));
  const names = Array.from(page.matchAll(/`([a-z]+)::(\w+)/g));
  for (const [, space, name] of names) {
    const declares = (text) =>
      text.includes(`namespace hubward::${space}`) && new RegExp(`\\b${name}\\b`).test(text);
    if (!headers.some(declares)) missing.push(`${space}::${name}`);
  }
  assert.ok(files.length > 0 && names.length > 0);
  assert.deepEqual(missing, []);
});
