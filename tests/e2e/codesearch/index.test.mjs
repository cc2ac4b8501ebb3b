// The index, as servers share it. tests/unit/search holds its results against ripgrep's.
import assert from "node:assert/strict";
import { readdirSync, truncateSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { dataOf, matchesOf, serve } from "./support.mjs";

const FILES = Object.fromEntries(
  Array.from({ length: 30 }, (_, number) => [`${number}.txt`, `word${number}.\n`]),
);

function segmentsOf(sandbox) {
  const indexes = sandbox.path("cache/hubward/indexes");
  const folder = join(indexes, readdirSync(indexes)[0]);
  return readdirSync(folder).map((name) => join(folder, name));
}

const filesLastSearched = (sandbox) =>
  sandbox
    .children()
    .findLast(({ name }) => name === "rg")
    .args.filter((arg) => arg.startsWith("./"));

test("ripgrep is handed just the files that may match, by every server", async (t) => {
  const { sandbox, pull, search, connect } = await serve(t, { files: FILES });
  dataOf(await pull());
  const segments = segmentsOf(sandbox);
  for (const searchIn of [search, (await connect()).search]) {
    assert.deepEqual(matchesOf(await searchIn("word17\\W")), ["17.txt:1:word17."]);
    assert.deepEqual(filesLastSearched(sandbox), ["./17.txt"]);
  }
  assert.deepEqual(segmentsOf(sandbox), segments);
});

test("a search sees one whole commit, while another server pulls new ones", async (t) => {
  const { repo, pull, search, connect } = await serve(t, { files: FILES });
  const other = await connect();
  const stamp = (round) => ({ "0.txt": `stamp ${round}\n`, [`${round}.txt`]: `stamp ${round}\n` });
  repo.git.commit(stamp(1));
  dataOf(await pull());
  for (let round = 2; round < 12; round++) {
    repo.git.commit({ ...stamp(round), [`${round - 1}.txt`]: "\n" });
    let isPulled = false;
    const pulling = other.pull().then((result) => (isPulled = Boolean(dataOf(result))));
    for (let wasPulled = false; !wasPulled;) {
      wasPulled = isPulled;
      const stamps = matchesOf(await search("stamp \\d+")).map((line) => line.split(" ")[1]);
      const seen = wasPulled || stamps[0] !== String(round - 1) ? round : round - 1;
      assert.deepEqual(stamps.map(Number), [seen, seen]);
    }
    await pulling;
  }
});

test("an index that is cut short under a server costs no answer", async (t) => {
  const { sandbox, pull, search } = await serve(t, { files: FILES });
  dataOf(await pull());
  for (const segment of segmentsOf(sandbox)) truncateSync(segment, 0);
  assert.deepEqual(matchesOf(await search("word17")), ["17.txt:1:word17."]);
  dataOf(await pull());
  assert.deepEqual(matchesOf(await search("word18\\W")), ["18.txt:1:word18."]);
  assert.deepEqual(filesLastSearched(sandbox), ["./18.txt"]);
});
