// The forms' choices, governance, and the tools that edit, hide and take back.
import { nextId } from "../../../../fake_github/pull-model.mjs";
import { defineProperty, propertiesOf } from "../../../../fake_github/routes/properties.mjs";
import { addRuleset, addRuleSuite } from "../../../../fake_github/routes/rulesets.mjs";
import { MEMBERS_ONLY, ORGANISATION, read, write } from "./row.mjs";

const LOGINS = { canary: "it shows logins alone" };
const PUSHERS_ONLY = { ...MEMBERS_ONLY, foreign: "it takes push access" };
const OF_ORGANISATION = { target: ORGANISATION.target };

/** The repository and its organisation each get a ruleset and a property, in the keeper's words. */
function govern({ repo, keeper: { login, text } }) {
  const { organization } = repo;
  const pattern = { name: text("rule"), operator: "contains", pattern: "#" };
  const fields = {
    name: text("ruleset"),
    conditions: { ref_name: { include: ["~ALL"], exclude: [] } },
    rules: [{ type: "commit_message_pattern", parameters: pattern }],
  };
  defineProperty(organization, "team", {
    ...{ value_type: "single_select", description: text("property") },
    ...{ allowed_values: [text("value")], default_value: text("value") },
  });
  defineProperty(organization, "note");
  propertiesOf(repo).team = text("value");
  return {
    repository: addRuleset(repo, fields),
    organization: addRuleset(organization, fields),
    suite: addRuleSuite(repo, { actor: login, source: fields.name, details: text("breach") }),
  };
}

/** `more` makes the other arguments from what `govern` has added, and the Place. */
const atLevel =
  (level, where) =>
  (more = () => ({})) =>
  (at) => ({ level, ...where(at), ...more((at.governed ??= govern(at)), at) });
const inRepo = atLevel("repository", () => ({}));
const inOrg = atLevel("organization", (at) => ({
  owner: undefined,
  repo: undefined,
  org: at.repo.owner,
}));

const onSuite = ({ suite }) => ({ rule_suite_id: suite.id });
const newRuleset = (_, at) => ({
  name: at.newName(),
  enforcement: "active",
  rules: [{ type: "deletion" }],
});
const newValue = (_, at) => ({ properties: [{ property_name: "note", value: at.newName() }] });
const newDefinitions = (_, at) => ({
  properties: [
    { property_name: "note", value_type: "string", description: at.newName() },
    { property_name: at.newName(), value_type: "true_false" },
  ],
});

const comment = (at) => at.issue.comments[0];
const remark = (at) => at.thread.comments[0];
const onComment = (find) => (at) => [find(at), { comment_id: find(at).id }];
const onReview = (at) => [at.thread.review, { ...at.onPull, review_id: at.thread.review.id }];

/** `locate` gives the comment or the review, and the arguments that name it. */
function hidingRows(subjectName, locate) {
  const from = (hiddenAs, more) => (at) => {
    const [subject, args] = locate(at);
    subject.hiddenAs = hiddenAs;
    return { ...args, ...more };
  };
  return [
    write(`hide_${subjectName}`, "comment", from(undefined, { classifier: "OUTDATED" })),
    write(`unhide_${subjectName}`, "comment", from("OFF_TOPIC")),
  ];
}

/** Gives the subject one reaction, which is the agent's. */
function reactedTo(at, subject) {
  subject.reactions.length = 0;
  return { reaction_id: at.issue.addReaction(subject, { content: "rocket", author: "agent" }).id };
}

function reactedToRemark(at) {
  remark(at).reactions = [{ id: nextId(), login: "agent", content: "rocket" }];
  return { comment_id: remark(at).id, reaction_id: remark(at).reactions[0].id };
}

const underIssue = (at) => ({ title: "A part", parent_issue_number: at.issue.number });
const relabelled = (at) => ({
  issue_number: at.repo.addIssue({ labels: ["old", "kept"] }).number,
  ...{ add_labels: ["new", "kept"], remove_labels: ["old"] },
});

// prettier-ignore
export const ROWS = [
  read("ui_get labels"),
  read("ui_get assignees", undefined, LOGINS),
  read("ui_get milestones"),
  read("ui_get issue_types", () => ({ repo: undefined }), ORGANISATION),
  read("ui_get branches"),
  read("ui_get issue_fields"),
  read("ui_get reviewers", undefined, PUSHERS_ONLY),

  read("repository_ruleset_read get", inRepo(({ repository }) => ({ ruleset_id: repository.id }))),
  read("repository_ruleset_read get, of an organisation", inOrg(({ organization }) => ({ ruleset_id: organization.id })), ORGANISATION),
  read("repository_ruleset_read list", inRepo()),
  read("repository_ruleset_read list, of an organisation", inOrg(), ORGANISATION),
  read("repository_ruleset_read get_rules_for_branch", inRepo(() => ({ branch: "main" }))),
  read("repository_ruleset_read list_rule_suites", inRepo(), { ...PUSHERS_ONLY, canary: "it shows logins, refs and verdicts alone" }),
  read("repository_ruleset_read get_rule_suite", inRepo(onSuite), PUSHERS_ONLY),
  read("repository_ruleset_read get_rule_suite, of an organisation", inOrg(onSuite), { ...ORGANISATION, ...PUSHERS_ONLY }),
  read("custom_properties_read", inRepo()),
  read("custom_properties_read, of an organisation", inOrg(), ORGANISATION),

  write("create_repository_ruleset", "change-protection", inRepo(newRuleset)),
  write("custom_properties_write", "change-settings", inRepo(newValue)),

  write("issue_write create, with a parent", "create-issue", underIssue),
  write("issue_write update, of single labels", "edit-issue", relabelled),
  write("update_issue_comment", "comment", (at) => ({ comment_id: at.repo.addIssue().addComment({ author: "agent" }).id, body: "Seen." })),
  ...hidingRows("issue_comment", onComment(comment)),
  ...hidingRows("pull_request_review_comment", onComment(remark)),
  ...hidingRows("pull_request_review", onReview),
  write("remove_issue_reaction", "react", (at) => ({ ...at.onIssue, ...reactedTo(at, at.issue) })),
  write("remove_issue_comment_reaction", "react", (at) => ({ comment_id: comment(at).id, ...reactedTo(at, comment(at)) })),
  write("remove_pull_request_review_comment_reaction", "react", reactedToRemark),

  // These come last: their replies are the organisation's private data, which holds public writes.
  write("create_repository_ruleset, in an organisation", "change-protection", inOrg(newRuleset), OF_ORGANISATION),
  write("custom_properties_write, in an organisation", "change-settings", inOrg(newDefinitions), OF_ORGANISATION),
];
