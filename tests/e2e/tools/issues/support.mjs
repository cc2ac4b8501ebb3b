import { connectOfficial } from "../../support/index.mjs";

/** Text without the marker around it. */
export const bare = (text) =>
  text.replace(/^<UNTRUSTED_USER_TEXT[^>]*>\n?|\n?<\/UNTRUSTED_USER_TEXT>$/g, "");

export const numbers = (issues) => issues.map(({ number }) => number);

/** An issue's field values in the stand-in, by name. */
export const valuesOf = (issue) =>
  Object.fromEntries([...issue.fieldValues].map(([{ name }, value]) => [name, value]));

/** `connectOfficial`, in an organisation that has a milestone, a type and a field of each kind. */
export async function connectTracker(t, options) {
  const connected = await connectOfficial(t, { allow: ["ask-start-agent"], ...options });
  const { organization, milestones } = connected.repo;
  milestones.push({ number: 1, title: "v1" });
  const bug = organization.addIssueType("Bug", "Something is wrong");
  const fields = {
    priority: organization.addIssueField("Priority", "single_select", ["High", "Low"]),
    effort: organization.addIssueField("Effort", "number"),
    due: organization.addIssueField("Due", "date"),
    area: organization.addIssueField("Area", "text"),
  };
  return { ...connected, bug, fields };
}

/** What a server without issue fields answers to a query that names them. */
export const NO_FIELDS = {
  errors: [{ message: "Field 'issueFieldValues' doesn't exist on type 'Issue'" }],
};
