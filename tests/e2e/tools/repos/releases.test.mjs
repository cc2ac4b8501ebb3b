import assert from "node:assert/strict";
import { test } from "node:test";
import { addRelease } from "../../../fake_github/routes/releases.mjs";
import {
  allItems,
  assertShape,
  connectOfficial,
  dataOf,
  errorOf,
  unwrap,
} from "../../support/index.mjs";

test("tags and releases", async (t) => {
  const { call, repo, github } = await connectOfficial(t, {
    env: { HUBWARD_RESULT_BYTES: "6000" },
  });
  const sha = repo.git.head();
  const identity = ["-c", "user.name=Ann", "-c", "user.email=ann@example.test"];
  repo.git.run(["tag", "v1"]);
  repo.git.run([...identity, "tag", "--message=Second & better", "lib/v2"]);
  const assets = Array.from({ length: 30 }, (_, i) => `widgets-${i}.zip`);
  addRelease(repo, { tag: "v1", name: "First", body: "a < b<!-- hidden -->", author: "ann" });
  addRelease(repo, { tag: "lib/v2", prerelease: true, assets });
  addRelease(repo, { tag: "v3", draft: true });

  await t.test("list_tags gives each tag's commit", async () => {
    const tags = await allItems(call, "list_tags", { perPage: 1 });
    assertShape(tags, "[]Tag");
    assert.deepEqual(tags, [
      { name: "v1", sha },
      { name: "lib/v2", sha },
    ]);
    assert.match(await errorOf(call("list_tags", { repo: "missing" })), /404/);
  });

  await t.test("get_tag gives a plain tag's ref, and an annotated tag's object", async () => {
    const plain = await dataOf(call("get_tag", { tag: "v1" }));
    assert.deepEqual([plain.ref, plain.object.sha], ["refs/tags/v1", sha]);
    const { tag, tagger, object, message } = await dataOf(call("get_tag", { tag: "lib/v2" }));
    assert.deepEqual(
      [tag, tagger.name, object.sha, unwrap(message).text],
      ["lib/v2", "Ann", sha, "Second & better"],
    );
    assert.match(await errorOf(call("get_tag", { tag: "lib" })), /404/);
  });

  await t.test("list_releases has the official shape, and selects fields", async () => {
    const releases = await allItems(call, "list_releases", { perPage: 2 });
    assertShape(releases, "[]Release");
    assert.deepEqual(
      releases.map(({ tag_name }) => tag_name),
      ["v3", "lib/v2", "v1"],
    );
    const [, , { name, ...others }] = await dataOf(call("list_releases", { fields: ["name"] }));
    assert.deepEqual([unwrap(name), others], [{ author: "ann", text: "First" }, {}]);
    assert.match(await errorOf(call("list_releases", { fields: ["assets"] })), /fields/);
  });

  await t.test("get_latest_release passes over drafts and prereleases", async () => {
    const { tag_name, target_commitish, body } = await dataOf(call("get_latest_release"));
    assert.deepEqual([tag_name, target_commitish], ["v1", "main"]);
    assert.deepEqual(unwrap(body), { author: "ann", text: "a < b" });
    github.addRepo("maintainer/young");
    assert.match(await errorOf(call("get_latest_release", { repo: "young" })), /no full release/);
  });

  await t.test("get_release_by_tag gives as many assets as fit", async () => {
    const { data, notes } = await call("get_release_by_tag", { tag: "lib/v2" });
    assert.match(data.assets[0].browser_download_url, /widgets-0\.zip$/);
    assert.match(notes[0], new RegExp(`^Only ${data.assets.length} of these 30 items fit`));
    assert.match(await errorOf(call("get_release_by_tag", { tag: "v3" })), /404/);
  });
});
