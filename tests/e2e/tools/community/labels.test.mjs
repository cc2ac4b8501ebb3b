import assert from "node:assert/strict";
import { test } from "node:test";
import { dataOf, errorOf, heldOf } from "../../support/index.mjs";
import { openCommunity, restOf, WIDGETS } from "./support.mjs";

test("a label is created, renamed and listed, and goes only with approval", async (t) => {
  const { github, repo, serve, person, promptOf, hook } = await openCommunity(t);
  const call = await serve();
  const write = (method, args) => call("label_write", { ...WIDGETS, method, ...args });

  const created = await dataOf(write("create", { name: "area/ui", color: "#F29513" }));
  assert.equal(created, "label 'area/ui' created successfully");
  const [{ json }] = github.requestsTo("issues/create-label");
  assert.deepEqual(json, { name: "area/ui", color: "F29513" });
  const issue = repo.addIssue({ labels: ["area/ui"] });
  await dataOf(write("update", { name: "area/ui", new_name: "look and feel" }));
  assert.deepEqual(issue.labels, ["look and feel"]);
  const name = "look and feel";
  const { labels, totalCount } = await dataOf(call("list_label", WIDGETS));
  assert.deepEqual(labels, [{ id: `LA_${name}`, name, color: "ededed", description: "" }]);
  assert.equal(totalCount, 1);

  assert.match(await errorOf(write("create", { name, color: "ffffff" })), /already.exists/);
  assert.match(await errorOf(write("create", { name: "a" })), /color/);
  assert.match(await errorOf(write("create", { name: "a", color: "red" })), /six hexadecimal/);
  assert.match(await errorOf(write("update", { name })), /nothing would change/);
  assert.match(await errorOf(write("delete", { name: "absent" })), /404/);

  const { request_id } = await heldOf(write("delete", { name }));
  assert.match(await promptOf(request_id), /Delete the label "look and feel"/);
  assert.deepEqual(issue.labels, [name]);
  await person("approve", request_id);
  await dataOf(write("delete", { name }));
  assert.deepEqual(issue.labels, []);
  assert.match((await hook("gh label delete bug --yes")).reason, /ask-delete-content/);
});

test("labels past the first hundred can be read", async (t) => {
  const { repo, serve } = await openCommunity(t);
  for (let count = 0; count < 101; count++) repo.labels.set(`l${count}`, null);
  const call = await serve();
  const first = await call("list_label", WIDGETS);
  const second = await call("list_label", { ...WIDGETS, ...restOf(first) });
  assert.deepEqual([first.data.labels.length, second.data.labels[0].name], [100, "l100"]);
  assert.equal(restOf(second), undefined);
});
