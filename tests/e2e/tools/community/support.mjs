import { openWorld } from "../../enforce/approvals/support.mjs";

export {
  auditLog,
  comment,
  PLAN,
  READ_PLAN,
  VAULT,
  WIDGETS,
} from "../../enforce/approvals/support.mjs";

/** The world of the approvals' tests. `serve(...flags)` gives the `call` of a new server. */
export async function openCommunity(t) {
  const world = await openWorld(t);
  const serve = async (...flags) => {
    const session = await world.sandbox.connect({ args: ["--toolsets", "all", ...flags] });
    return (tool, args = {}) => session.call(tool, args);
  };
  return { ...world, serve };
}

/** The arguments that a result's notes give for the rest of it, if there is more. */
export function restOf({ notes }) {
  const given = /call again with (.*)\.$/m.exec(notes.join("\n"))?.[1].split(" and ");
  const pair = (text) => /^(\w+)=(.*)$/.exec(text).slice(1);
  return given && Object.fromEntries(given.map(pair).map(([key, json]) => [key, JSON.parse(json)]));
}
