import assert from "node:assert/strict";
import { delimiter, dirname } from "node:path";
import { test } from "node:test";
import { hubwardBinary } from "../../support/environment.mjs";
import { openSkill } from "./support.mjs";

test("github-watch adds, reports and removes", async (t) => {
  const { sandbox, repo, shell, end } = await openSkill(t, "github-watch");
  sandbox.env.PATH = dirname(hubwardBinary()) + delimiter + sandbox.env.PATH;
  await shell("watch add");
  assert.equal(await shell("watch list"), "maintainer/widgets (added)\n");
  assert.match(await shell("watch run"), /Watched from now on/);
  repo.addIssue({ title: "It wobbles" });
  assert.match(
    await shell("watch run --enrich"),
    /new issue by reporter: <UNTRUSTED_USER_TEXT.*>It wobbles</,
  );
  await shell("watch remove");
  assert.equal((await sandbox.run(["watch", "list", "--json"])).stdout, "[]\n");
  end();
});
