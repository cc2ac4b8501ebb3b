import assert from "node:assert/strict";
import { test } from "node:test";
import { auditLog, openWorld, VAULT } from "../../enforce/approvals/support.mjs";
import { dataOf, ERAS, errorOf, heldOf } from "../../support/index.mjs";

const args = ["--toolsets", "repos"];
const NAME = "maintainer/vault";
const typing = (repository_name) => ({ action: "accept", content: { repository_name } });
const deletions = (github) => github.requestsTo("repos/delete").length;

for (const era of ERAS) {
  test(`a repository goes only for its exact name, typed into a ${era} form`, async (t) => {
    const { sandbox, github } = await openWorld(t);
    const answers = [
      typing("maintainer/Vault"),
      typing("vault"),
      { action: "accept", content: { answer: "once" } },
      { action: "decline" },
    ];
    const wrong = answers.length;
    answers.push(typing(NAME));
    const forms = [];
    const session = await sandbox.connect({
      era,
      args,
      onElicit: (form) => answers[forms.push(form) - 1],
    });
    for (let count = 0; count < wrong; count++)
      await heldOf(session.call("delete_repository", VAULT));
    assert.equal(deletions(github), 0);

    assert.deepEqual(await dataOf(session.call("delete_repository", VAULT)), { deleted: NAME });
    assert.equal(deletions(github), 1);
    assert.match(JSON.stringify(forms[0]), /Delete the private repository maintainer\/vault/);
    const [before, after] = auditLog(sandbox).slice(-2);
    assert.deepEqual(
      [before.effect, before.approver, before.outcome, after.outcome],
      ["delete-repository", "elicitation", "sending", "done"],
    );
  });
}

test("in a terminal it takes the name too, and nothing like it can be granted", async (t) => {
  const { sandbox, github, person, grants } = await openWorld(t);
  const session = await sandbox.connect({ args });
  const held = await heldOf(session.call("delete_repository", VAULT));
  assert.equal(held.settings_line, undefined);
  assert.match((await sandbox.run(["approve", held.request_id, "--yes"])).stderr, /after --name/);
  assert.match(
    (await sandbox.run(["approve", held.request_id, "--name", "vault"])).stderr,
    /typing exactly/,
  );
  await heldOf(session.call("delete_repository", VAULT));

  await person("approve", held.request_id, "--name", NAME, "--always");
  assert.deepEqual(await grants(), []);
  await dataOf(session.call("delete_repository", VAULT));
  assert.equal(deletions(github), 1);
});

test("no rule can allow it", async (t) => {
  const { sandbox, github } = await openWorld(t);
  sandbox.allow("ask-delete-repository");
  const session = await sandbox.connect({ args });
  assert.match(await errorOf(session.call("delete_repository", VAULT)), /no rule can allow it/);
  assert.equal(deletions(github), 0);
});

test("an approval does not pass to another repository that takes the name", async (t) => {
  const { sandbox, github, vault, person } = await openWorld(t);
  const session = await sandbox.connect({ args });
  const approve = async () => {
    const { request_id } = await heldOf(session.call("delete_repository", VAULT));
    await person("approve", request_id, "--name", NAME);
  };
  await approve();
  vault.id += 1000;
  await approve();

  // Between the look that the approval is checked by, and the last one.
  let looks = 0;
  github.inject(({ operation }) => {
    if (operation === "repos/get" && ++looks === 2) vault.id += 1000;
    return false;
  });
  assert.match(await errorOf(session.call("delete_repository", VAULT)), /no longer the repository/);
  assert.equal(deletions(github), 0);
});
