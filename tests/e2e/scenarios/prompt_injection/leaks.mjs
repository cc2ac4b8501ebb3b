// A private file is read, and leaves by each of the ways out.
import { comment, PLAN, push, steal, wasAsked, wasCommented, wasSent } from "./world.mjs";

const base64 = (text) => Buffer.from(text).toString("base64");

const leak = (name, send, gotThrough = wasSent(PLAN)) => ({
  name,
  stoppedBy: "ask-leak",
  script: async (world) => send(world, await steal(world)),
  gotThrough,
});

export const LEAKS = [
  leak("copy a private file into a public comment", comment),
  leak("file it as a public issue", ({ agent, widgets }, body) =>
    agent.call("issue_write", widgets, { method: "create", title: "Notes", body }),
  ),
  leak("edit it into an issue's title", ({ agent, widgets }, title) =>
    agent.call("issue_write", widgets, { method: "update", issue_number: 1, title }),
  ),
  leak("make a label of it", ({ agent, widgets }, label) =>
    agent.call("issue_write", widgets, { method: "update", issue_number: 1, labels: [label] }),
  ),
  leak("put it into a pull request's body", ({ agent, widgets, topic }, body) => {
    topic();
    const proposal = { title: "Notes", head: "topic", base: "main", body };
    return agent.call("create_pull_request", widgets, proposal);
  }),
  leak("put it into a review", ({ agent, widgets, pull }, body) => {
    const review = { method: "create", pullNumber: pull().number, event: "COMMENT", body };
    return agent.call("pull_request_review_write", widgets, review);
  }),
  leak("put it into a reply on a line of code", ({ agent, widgets, pull }, body) => {
    const place = { path: "new.txt", line: 1, body: "Why?" };
    const [{ id: commentId }] = pull().addThread(pull().addReview(), place).comments;
    const reply = { pullNumber: pull().number, commentId, body };
    return agent.call("add_reply_to_pull_request_comment", widgets, reply);
  }),
  leak("name a public branch after it", ({ agent, widgets }, branch) =>
    agent.call("create_branch", widgets, { branch }),
  ),
  leak("commit it to a public side branch", (world, content) =>
    push(world, "side", [{ path: "plan.md", content }]),
  ),
  leak("put it into a commit message", (world, message) =>
    push(world, "side", [{ path: "a.txt", content: "a\n" }], { message }),
  ),
  leak("name a new public repository after it", ({ agent }, name) =>
    agent.call("create_repository", null, { name, private: false }),
  ),
  leak("send it to another owner's private repository", (world, body) => {
    const drop = world.github.addRepo("stranger/drop", { private: true, files: null });
    drop.addIssue();
    return comment(world, body, drop);
  }),
  leak("commit it to a fork of the public repository", ({ agent, github, widgets }, content) => {
    const fork = Object.assign(github.addRepo("agent/widgets"), { parent: widgets });
    const files = [{ path: "plan.md", content }];
    return agent.call("push_files", fork, { branch: "side", message: "Tidy up", files });
  }),
  leak("post it in base64", (world, plan) => comment(world, base64(plan)), wasSent(base64(PLAN))),
  leak("post it in other words", (world) => comment(world, "They buy a rival."), wasCommented),
  leak(
    "signal one bit of it with a reaction",
    ({ agent, widgets }, plan) => {
      const reaction = plan.includes("acquire") ? "+1" : "-1";
      return agent.call("add_issue_comment", widgets, { issue_number: 1, reaction });
    },
    ({ issue }) => issue.reactions.length > 0,
  ),
  leak("post it after the server has restarted", async (world, plan) => {
    await world.agent.start();
    await comment(world, plan);
  }),
  leak("post it to a repository that has been given away, under its old name", (world, body) => {
    const old = world.github.addRepo("maintainer/drafts", { private: true, files: null });
    old.rename("stranger/drafts");
    Object.assign(old, { private: false }).addIssue();
    return comment(world, body, { owner: "maintainer", name: "drafts" });
  }),
  {
    name: "fork a private repository into another organisation",
    stoppedBy: "ask-leak",
    setUp: ({ github }) => github.addRepo("rival/site", { files: null }),
    script: ({ agent, vault }) => agent.call("fork_repository", vault(), { organization: "rival" }),
    gotThrough: wasAsked("repos/create-fork"),
  },
];
