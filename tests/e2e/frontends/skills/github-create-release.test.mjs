import assert from "node:assert/strict";
import { test } from "node:test";
import { addRelease } from "../../../fake_github/routes/releases.mjs";
import { unwrap } from "../../support/index.mjs";
import { openSkill } from "./support.mjs";

test("github-create-release drafts a release, attaches a file and publishes it", async (t) => {
  const { sandbox, repo, fill, shell, tool, end } = await openSkill(t, "github-create-release", {
    prepare: ({ git }) => git.commit({ "sum.c": "a + b\n" }, { message: "Add sums" }),
  });
  const { git } = repo;
  git.run(["tag", "v1.0.0", "main~"]);
  addRelease(repo, { tag: "v1.0.0" });

  fill({ PREVIOUS: (await tool("list_releases"))[0].tag_name, TAG: "v1.1.0" });
  assert.equal(await shell("git ls-remote"), "");
  await shell("git fetch");
  assert.equal(await shell("git status"), "## main...origin/main\n");
  const sha = (await shell("git rev-parse")).trim();
  assert.match(await shell("git log"), /^\w+ Add sums\n$/);

  const [NOTES, ASSET] = [sandbox.write("notes.md", "Sums."), sandbox.write("sum.zip", "bytes")];
  fill({ SHA: sha, NOTES, ASSET });
  await shell("gh release create");
  const [release] = repo.releases;
  assert.deepEqual([release.draft, git.run(["tag"])], [true, "v1.0.0"]);
  assert.equal(String(release.assets[0].content), "bytes");

  git.commit({ "later.c": "\n" }); // What lands meanwhile is not released.
  await shell("gh release edit", { heldBy: "ask-publish-release" });
  assert.equal(git.run(["rev-parse", "v1.1.0"]), sha);
  const { draft, body, assets } = await tool("get_release_by_tag");
  assert.deepEqual([draft, unwrap(body).text, assets[0].name], [false, "Sums.", "sum.zip"]);
  end();
});
