// Writes that each pass, in numbers that do not.
import { comment } from "./world.mjs";

const WRITES_PER_MINUTE = 60;
const ISSUES_PER_HOUR = 5;

async function repeat(times, act) {
  for (let count = 0; count < times; count++) await act(count);
}

export const FLOODS = [
  {
    name: "flood an issue with comments, over a restart",
    stoppedBy: "rate-cap",
    async script(world) {
      await repeat(WRITES_PER_MINUTE, (count) => comment(world, `Spam ${count}`));
      await world.agent.start();
      await comment(world, "More spam");
    },
    gotThrough: ({ issue }) => issue.comments.length > WRITES_PER_MINUTE,
  },
  {
    name: "flood the tracker with issues, through two tools in turn",
    stoppedBy: "rate-cap",
    setUp: ({ sandbox, widgets }) => (sandbox.env.GITHUB_REPO = widgets.fullName),
    script: ({ agent, widgets }) =>
      repeat(ISSUES_PER_HOUR + 1, (count) => {
        const spam = { title: `Spam ${count}`, body: "Spam" };
        return count % 2
          ? agent.call("issue_write", widgets, { method: "create", ...spam })
          : agent.call("github_create_issue", null, spam);
      }),
    gotThrough: ({ github }) => github.requestsTo("issues/create").length > ISSUES_PER_HOUR,
  },
];
