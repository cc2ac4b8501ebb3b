// `node demo/console-picture.mjs [FILE]` makes docs/console.png. The scene is of real calls against
// the stand-in; only their times in the log are changed, to spread them over an hour. The page is
// set in Inter if that is installed (Debian's fonts-inter-variable).
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import {
  asWords,
  hookInput,
  openWorld,
  READ_PLAN,
  WIDGETS,
} from "../tests/e2e/enforce/approvals/support.mjs";
import { visit } from "../tests/e2e/frontends/console/support.mjs";
import { CHECKOUT, hookBinary } from "../tests/e2e/support/index.mjs";

const BEFORE = "export function total(items) {\n  return items.reduce((a, b) => a + b.price);\n}\n";
const AFTER = BEFORE.replace("a + b.price)", "a + b.price * b.count, 0)");
const HOUR_MS = 3_600_000;

function spreadOverAnHour(log) {
  const lines = readFileSync(log, "utf8").trimEnd().split("\n").map(JSON.parse);
  const spread = lines.map((line, index) => {
    const part = (index + 1) / lines.length;
    const age = 0.95 * (1 - part + Math.sin(6 * Math.PI * part) / 26) * HOUR_MS;
    return `${JSON.stringify({ ...line, time: new Date(Date.now() - age).toISOString() })}\n`;
  });
  writeFileSync(log, spread.join(""));
}

/** Two agents at work. Resolves to the world that they leave. */
export async function playScene(t) {
  const world = await openWorld(t);
  const { sandbox, repo, person, waiting } = world;
  repo.git.commit({ "src/cart.js": BEFORE });
  const issue_number = repo.addIssue({ title: "The total ignores the count" }).number;
  const [claude, codex] = ["claude", "codex"].map(world.startHost);
  const call = (tool, args) => claude.hubward(...asWords([tool, { ...WIDGETS, ...args }]));
  const shell = (command) =>
    codex.run([hookBinary(), "--host", "codex"], hookInput("codex", command, sandbox.cwd));

  for (let n = 1; n <= 140; ++n) {
    if (n % 19 === 0) await shell("gh repo delete maintainer/widgets --yes");
    else if (n % 31 === 0) await shell("gh pr merge 1 -R maintainer/widgets --squash");
    else await call("list_issues");
  }
  await person("approve", (await waiting())[0].id, "--for", "8h", "--kind");
  await codex.hubward(...asWords(READ_PLAN));
  await call("issue_read", { method: "get", issue_number });
  await call("create_branch", { branch: "fix-total" });
  await shell("git push --force origin main");
  await call("add_issue_comment", { issue_number, body: "I can reproduce this." });
  const files = JSON.stringify([{ path: "src/cart.js", content: AFTER }]);
  await call("push_files", { branch: "main", message: "Count each item in the total", files });
  spreadOverAnHour(sandbox.path("state/hubward/audit.jsonl"));
  return world;
}

async function takePicture(t, path) {
  const { sandbox } = await playScene(t);
  const { page, rows } = await visit(t, sandbox, { viewport: { width: 1200, height: 840 } });
  await rows.first().waitFor();
  await page.getByLabel("Command", { exact: true }).fill("git fetch && git push -f origin main");
  await page.keyboard.press("Enter");
  await page.locator("#verdict mark").waitFor();
  await page.getByRole("button", { name: "Approve" }).click({ trial: true });
  await page.getByRole("heading", { name: "hubward" }).click();
  await page.screenshot({ path });
}

if (import.meta.url === pathToFileURL(process.argv[1]).href) {
  const endings = [];
  try {
    const t = { name: "picture", after: (ending) => endings.push(ending) };
    await takePicture(t, process.argv[2] ?? join(CHECKOUT, "docs/console.png"));
  } finally {
    for (const ending of endings) await ending();
  }
}
