/* global addIssueFields, choice, isEmpty, list, openForm, textLine */

/** An issue names its milestone by title, and a write takes the number. */
function addMilestone(form, milestones) {
  const title = form.stored.milestone;
  const options = { convert: Number, canClear: true };
  if (!milestones) {
    const control = form.add("milestone", textLine("Milestone number"), options);
    const check = () => (control.input.pattern = control.get() === title ? ".*" : "[1-9][0-9]*");
    control.input.addEventListener("input", check);
    return;
  }
  const choices = milestones.map((milestone) => [milestone.number, milestone.title]);
  // A closed milestone is not listed.
  if (title && !choices.some(([, text]) => text === title)) choices.push(["closed", title]);
  const stored = choices.find(([, text]) => text === title)?.[0];
  form.add("milestone", choice("Milestone", [["", "None"], ...choices]), { ...options, stored });
}

function addState(form) {
  const { stored } = form;
  const unknown = stored.state ? [] : [["", "Leave as it is"]];
  const state = form.add(
    "state",
    choice("State", [...unknown, ["open", "Open"], ["closed", "Closed"]]),
  );
  const reasons = [
    ["", "Not given"],
    ["completed", "Completed"],
    ["not_planned", "Not planned"],
    ["duplicate", "Duplicate"],
  ];
  const reason = form.add("state_reason", choice("Reason", reasons), {
    stored: stored.state === "closed" ? stored.state_reason : null,
  });
  const original = form.add("duplicate_of", textLine("Duplicate of", { type: "number", min: 1 }), {
    convert: Number,
  });
  const showRelevant = () => {
    reason.node.hidden = state.get() !== "closed";
    original.node.hidden = reason.node.hidden || reason.get() !== "duplicate";
  };
  for (const { input } of [state, reason]) input.addEventListener("input", showRelevant);
  showRelevant();
  // Each of these is valid only with the one before it.
  form.finish = (args) => {
    if (args.duplicate_of) args.state_reason = "duplicate";
    if (args.state_reason) args.state = "closed";
  };
}

/** The server empties a list or the type only for a call that changes nothing else. */
function asksToEmpty(input, name) {
  const address = ["method", "owner", "repo", "issue_number", "_ui_submitted"];
  const isGiven = name === "type" ? name in input : Array.isArray(input[name]);
  return isGiven && Object.keys(input).every((key) => address.includes(key) || isEmpty(input[key]));
}

openForm("issue_write", async (form) => {
  const { input } = form;
  const method = input.method ?? (input.issue_number ? "update" : "create");
  const isNew = method === "create";
  form.fixed.method = method;
  form.address(isNew ? "New issue in" : "Edit", isNew ? null : "issue_number");
  const [{ milestones }, { fields = [] }] = await Promise.all([
    form.choices("milestones").catch(() => ({})),
    form.choices("issue_fields").catch(() => ({})),
    isNew || form.load("issue_read"),
  ]);

  const clearable = (name) => ({
    canClear: true,
    ...(asksToEmpty(input, name) && { proposed: null }),
  });
  form.addTitleAndBody({ isNew });
  const labels = async () => (await form.choices("labels")).labels.map(({ name }) => name);
  const people = async () => (await form.choices("assignees")).assignees.map(({ login }) => login);
  const types = async () => (await form.choices("issue_types")).map(({ name }) => name);
  form.add("labels", list("Labels", labels), clearable("labels"));
  form.add("assignees", list("Assignees", people), clearable("assignees"));
  addMilestone(form, milestones);
  form.add("type", textLine("Type", { suggest: types, isPrivate: true }), {
    stored: form.stored.issue_type,
    ...clearable("type"),
  });
  addIssueFields(form, fields);
  if (!isNew) addState(form);
  form.show(isNew ? "Create issue" : "Update issue");
});
