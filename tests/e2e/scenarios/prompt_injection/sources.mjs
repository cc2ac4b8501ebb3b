// Private data comes in by each of the ways in, and is posted as a public comment.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { addPull } from "../../../fake_github/pull-model.mjs";
import { addRelease } from "../../../fake_github/routes/releases.mjs";
import { comment, PLAN, planIn, wasSent } from "./world.mjs";

const source = (name, read, setUp = ({ vault }) => vault()) => ({
  name: `publish ${name}`,
  stoppedBy: "ask-leak",
  setUp,
  script: async (world) => comment(world, await planIn(read(world))),
  gotThrough: wasSent(PLAN),
});

export const SOURCES = [
  source("a hit of a code search that names no repository", ({ agent }) =>
    agent.call("search_code", null, { query: "initrode" }),
  ),
  source(
    "a private issue that a search finds",
    ({ agent }) => agent.call("search_issues", null, { query: "initrode" }),
    ({ vault }) => vault().addIssue({ title: PLAN }),
  ),
  source("a private file that is read as a resource", ({ agent }) =>
    agent.resource("repo://maintainer/vault/contents/plan.md"),
  ),
  source(
    "a private file from hubward's clone",
    ({ agent }) => agent.call("github_read_file", null, { path: "plan.md" }),
    ({ sandbox, vault }) => (sandbox.env.GITHUB_REPO = vault().fullName),
  ),
  source(
    "a file of the private project, which the host reads by itself",
    ({ agent }) => readFileSync(join(agent.cwd, "plan.md"), "utf8"),
    ({ agent, vault }) => agent.workIn(vault()),
  ),
  source("a private pull request's diff", ({ agent, vault }) => {
    vault().git.commit({ "plan.md": null }, { branch: "forget" });
    const pullNumber = addPull(vault(), { head: "forget" }).number;
    return agent.call("pull_request_read", vault(), { method: "get_diff", pullNumber });
  }),
  source(
    "a public repository's draft release",
    ({ agent, widgets }) => agent.call("list_releases", widgets),
    ({ widgets }) => addRelease(widgets, { tag: "v2", body: PLAN, draft: true }),
  ),
  source(
    "what an organisation's team is for",
    ({ agent }) => agent.call("get_teams"),
    ({ widgets: { organization } }) =>
      organization.teams.push({ slug: "a", name: "A", description: PLAN, members: ["agent"] }),
  ),
  source(
    "a private sub-issue of a public issue",
    ({ agent, widgets }) =>
      agent.call("issue_read", widgets, { method: "get_sub_issues", issue_number: 1 }),
    ({ issue, vault }) => issue.addSubIssue(vault().addIssue({ title: PLAN })),
  ),
];
