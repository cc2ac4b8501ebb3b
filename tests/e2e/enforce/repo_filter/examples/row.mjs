// A row has the tool, its method if any, and perhaps a remark after a comma; then, for a write, the
// effect that the log shows; then the arguments, made from a Place of world.mjs. The walk adds
// `method`, `owner` and `repo`. The last object names the points that the row is exempt from, each
// with its reason.

export const read = (name, args = () => ({}), exempt = {}) => write(name, "read", args, exempt);

export function write(name, effect, args, exempt = {}) {
  const [tool, method] = name.split(",")[0].split(" ");
  return { name, tool, method, effect, args, exempt, writes: effect !== "read" };
}

export const NO_REPOSITORY = "it reads accounts, and no repository";
export const ACCOUNTS = { reach: NO_REPOSITORY, labels: NO_REPOSITORY, target: NO_REPOSITORY };
export const NO_TEXT = { ...ACCOUNTS, canary: "it shows the user's own profile, or logins alone" };
export const MEMBERS_ONLY = { publicLabel: "only members see it, even for a public repository" };
export const ORGANISATION = { ...MEMBERS_ONLY, target: "the log names the organisation" };
export const ANYWHERE = { refusal: "it names no repository", target: "it names no repository" };
export const SEARCH = { target: "only its query names the repository" };
