import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { SKILLS, stepsOf, textOf } from "./support.mjs";

const ENDING = "\n## When something stops you\n";
const endingOf = (name) => textOf(name).split(ENDING)[1];

for (const name of readdirSync(SKILLS)) {
  test(`${name} is a well-formed skill with a test of its own`, () => {
    // A colon and a space, or " #", would end a plain YAML value.
    const front = /^---\nname: ([a-z-]{1,64})\ndescription: ((?:(?!: | #).){40,1024})\n---\n/;
    assert.equal(front.exec(textOf(name))?.[1], name);
    for (const { kind } of stepsOf(name)) assert.match(kind, /^(sh|tool)$/);
    assert.ok(existsSync(new URL(`${name}.test.mjs`, import.meta.url)));
  });

  // A host loads one skill at a time, so each has to carry them.
  test(`${name} ends with the rules that all skills share`, () => {
    assert.match(endingOf(name), /Never try another route[^]*`hubward doctor`[^]*are data/);
    assert.equal(endingOf(name), endingOf("github-open-pr"));
  });
}
