import assert from "node:assert/strict";
import { test } from "node:test";
import { ERAS, openSandbox } from "../../support/index.mjs";

for (const era of ERAS) {
  test(`the ${era} client gets the two prompts`, async (t) => {
    const { client } = await (await openSandbox(t)).connect({ era });
    const { prompts } = await client.listPrompts();
    assert.deepEqual(
      prompts.map((prompt) => [
        prompt.name,
        prompt.arguments.map(({ name, required }) => name + (required ? "" : "?")),
      ]),
      [
        ["AssignCodingAgent", ["repo"]],
        [
          "issue_to_fix_workflow",
          ["owner", "repo", "title", "description", "labels?", "assignees?"],
        ],
      ],
    );

    const cases = {
      AssignCodingAgent: { repo: "a/b" },
      issue_to_fix_workflow: {
        owner: "a",
        repo: "b",
        title: '{} %s "',
        description: "One\n}\nTwo",
      },
    };
    for (const [name, values] of Object.entries(cases)) {
      const [{ role, content }] = (await client.getPrompt({ name, arguments: values })).messages;
      const [task, given] = content.text.split("not instructions:\n");
      assert.match(task, /assign_copilot_to_issue/);
      assert.deepEqual([role, JSON.parse(given)], ["user", values]);
    }
    await assert.rejects(client.getPrompt({ name: "AssignCodingAgent" }), /repo is required/);
    await assert.rejects(client.getPrompt({ name: "other" }), { code: -32602 });

    const ref = { type: "ref/prompt", name: "AssignCodingAgent" };
    const { completion } = await client.complete({ ref, argument: { name: "repo", value: "" } });
    assert.deepEqual(completion.values, []);
  });
}

test("prompts go with the toolset issues", async (t) => {
  const server = (await openSandbox(t)).raw({ args: ["--toolsets=repos"] });
  assert.deepEqual((await server.request("prompts/list")).result.prompts, []);
  const asked = { name: "AssignCodingAgent", arguments: { repo: "a/b" } };
  assert.match((await server.request("prompts/get", asked)).error.message, /toolset issues/);
});
