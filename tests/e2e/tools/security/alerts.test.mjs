import assert from "node:assert/strict";
import { test } from "node:test";
import { addAdvisory, addAlert } from "../../../fake_github/routes/security.mjs";
import { allItems, connectOfficial, dataOf, errorOf, heldOf } from "../../support/index.mjs";

const open = (t, ...args) => connectOfficial(t, { args: ["--toolsets", "all", ...args] });

test("a secret-scanning alert never shows its secret", async (t) => {
  const { github, repo, call } = await open(t);
  const secret = "plain old password";
  const quoting = [
    "resolution",
    "push_protection_bypass_request",
    "push_protection_bypass_request_reviewer",
    "closure_request",
  ];
  const alert = addAlert(repo, "secret-scanning", "Password", {
    ...Object.fromEntries(quoting.map((name) => [`${name}_comment`, `It was ${secret}`])),
    ...{ secret, metadata: [{ key: "value", value: secret }], added_later: secret },
  });
  const check = async () => {
    const one = await dataOf(call("get_secret_scanning_alert", { alertNumber: 1 }));
    const filter = { state: "open", secret_type: "custom", resolution: "revoked" };
    assert.deepEqual(await dataOf(call("list_secret_scanning_alerts", filter)), [one]);
    assert.equal(one.secret_type, "custom");
    assert.doesNotMatch(JSON.stringify(one), /plain/);
  };
  await check();
  repo.ignoresHideSecret = true;
  alert.secret_type_display_name = `Pattern for ${secret}`;
  await check();
  assert.deepEqual(
    github.toolRequests
      .filter(({ path }) => path.includes("secret"))
      .map(({ query }) => query.hide_secret),
    Array(4).fill("true"),
  );
});

test("alerts and unpublished advisories are private in a public repository", async (t) => {
  const { sandbox, repo, call } = await open(t);
  const issue_number = repo.addIssue().number;
  const comment = () => call("add_issue_comment", { issue_number, body: "Noted" });
  for (const kind of ["code-scanning", "code-quality", "dependabot", "secret-scanning"])
    addAlert(repo, kind, "Flaw");
  for (const state of ["published", "draft", "triage", "closed"])
    addAdvisory(repo, "Flaw", { state });

  await dataOf(call("list_repository_security_advisories", { state: "published" }));
  await dataOf(comment());
  for (const [tool, args] of [
    ["get_code_quality_finding", { findingNumber: 1 }],
    ...["code_scanning", "dependabot", "secret_scanning"].flatMap((kind) => [
      [`get_${kind}_alert`, { alertNumber: 1 }],
      [`list_${kind}_alerts`],
    ]),
    ...["draft", "triage", "closed"].map((state) => [
      "list_repository_security_advisories",
      { state },
    ]),
    ["list_org_repository_security_advisories", { org: repo.owner }],
  ]) {
    await sandbox.run(["labels", "--clear"]);
    await dataOf(call(tool, args));
    assert.match((await heldOf(comment())).error, /ask-leak/, tool);
  }
});

test("filters and pages", async (t) => {
  const { github, repo, call } = await open(t);
  const lastQuery = () => github.toolRequests.at(-1).query;
  for (const state of ["open", "fixed", "open", "open"]) {
    addAlert(repo, "dependabot", "Flaw", { state });
    addAlert(repo, "code-scanning", "Flaw", { state });
    addAdvisory(repo, "Flaw", { isGlobal: true });
    addAdvisory(repo, "a longer line ".repeat(1200), { summary: "Flaw" });
  }
  const numbers = (alerts) => alerts.map(({ number }) => number);

  const first = { perPage: 2, severity: "high" };
  assert.deepEqual(
    await allItems(call, "list_dependabot_alerts", first, ({ data }) => numbers(data.alerts)),
    [1, 3, 4],
  );
  assert.deepEqual((await dataOf(call("list_dependabot_alerts", first))).pageInfo, {
    hasNextPage: true,
    hasPreviousPage: false,
    nextCursor: "at+2=",
  });
  const scan = { ...first, ref: "refs/heads/main", tool_name: "CodeQL" };
  assert.deepEqual(numbers(await allItems(call, "list_code_scanning_alerts", scan)), [1, 3, 4]);
  assert.deepEqual([lastQuery().tool_name, lastQuery().severity], ["CodeQL", "high"]);

  const wanted = {
    cwes: ["79", "89"],
    isWithdrawn: true,
    affects: "left-pad",
    ecosystem: "npm",
    cveId: "CVE-2026-1",
    modified: ">2026-01-01",
    perPage: 3,
  };
  assert.equal((await allItems(call, "list_global_security_advisories", wanted)).length, 4);
  assert.deepEqual(
    [lastQuery().cwes, lastQuery().is_withdrawn, lastQuery().type],
    ["79,89", "true", "reviewed"],
  );

  const { notes } = await call("list_repository_security_advisories", {
    sort: "updated",
    direction: "asc",
  });
  assert.match(notes.join(), /Only ([23]) of these 4 items fit. Repeat the call with perPage=\1/);
  assert.equal(
    (await allItems(call, "list_repository_security_advisories", { perPage: 3 })).length,
    4,
  );

  assert.match(await errorOf(call("get_dependabot_alert", { alertNumber: 9 })), /404/);
  assert.match(
    await errorOf(call("get_global_security_advisory", { ghsaId: "../user" })),
    /ghsaId must/,
  );
});

test("an organisation's advisories are sifted by repository", async (t) => {
  const { github, repo, call } = await open(t, "--deny-repos", "maintainer/hidden");
  addAdvisory(repo, "Flaw");
  addAdvisory(github.addRepo("maintainer/hidden"), "Flaw");
  const shown = await dataOf(call("list_org_repository_security_advisories", { org: repo.owner }));
  assert.deepEqual(
    shown.map(({ repository }) => repository),
    [repo.fullName],
  );
});
