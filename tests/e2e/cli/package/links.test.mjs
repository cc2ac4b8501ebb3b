// Every relative link in the manual leads to a file, and every anchor to a heading.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { CHECKOUT } from "../../support/index.mjs";

const MANUAL = readdirSync(join(CHECKOUT, "docs"))
  .filter((name) => name.endsWith(".md"))
  .map((name) => `docs/${name}`);
const PAGES = ["README.md", "CHANGELOG.md", "CONTRIBUTING.md", "SECURITY.md", ...MANUAL];

/** The page without its blocks of code. */
const proseOf = (page) =>
  readFileSync(join(CHECKOUT, page), "utf8").replace(/^ *```[^]*?^ *```$/gm, "");

/** The page's relative links and images, as `{link, path, anchor}`. Paths start at the checkout. */
function linksOf(page) {
  const text = proseOf(page).replace(/`[^`\n]*`/g, "");
  return Array.from(text.matchAll(/(?<=\]\()[^)\s]+|(?<=(?:src|href)=")[^"]+/g), ([link]) => link)
    .filter((link) => !/^[a-z]+:/.test(link))
    .map((link) => {
      const [file, anchor] = link.split("#");
      return { link, path: file ? join(dirname(page), file) : page, anchor };
    });
}

/** The anchors that GitHub gives to the page's headings. */
function anchorsOf(page) {
  return Array.from(proseOf(page).matchAll(/^#+ (.*)$/gm), ([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N}_ -]/gu, "")
      .replaceAll(" ", "-"),
  );
}

const resolves = ({ path, anchor }) =>
  existsSync(join(CHECKOUT, path)) && (!anchor || anchorsOf(path).includes(anchor));

test("every relative link and anchor resolves", () => {
  const broken = PAGES.flatMap((page) =>
    linksOf(page)
      .filter((link) => !resolves(link))
      .map(({ link }) => `${page}: ${link}`),
  );
  assert.deepEqual(broken, []);
});

test("the index links to every page of the manual", () => {
  const listed = linksOf("docs/README.md").map(({ path }) => path);
  assert.deepEqual(
    MANUAL.filter((page) => !listed.includes(page)),
    ["docs/README.md"],
  );
});
