import { noContent, notFound } from "../reply.mjs";

export const rest = {
  "actions/create-workflow-dispatch": ({ repo, caller }) =>
    caller.canPush(repo) ? noContent() : notFound(),
};
