/* global branchLine, choice, openForm, reviewerList */

openForm("update_pull_request", async (form) => {
  form.address("Edit", "pullNumber");
  await form.load("pull_request_read");
  const { stored } = form;
  // A checkbox could not stand for a value that was not read.
  const choiceOf = (name, label, options) =>
    choice(label, stored[name] === undefined ? [["", "Leave as it is"], ...options] : options);
  const addFlag = (name, label) =>
    form.add(
      name,
      choiceOf(name, label, [
        [false, "No"],
        [true, "Yes"],
      ]),
      { convert: (value) => value === "true" },
    );

  form.addTitleAndBody({ isNew: false });
  form.add("base", branchLine(form, "Base branch", stored.base && { required: "" }), {
    stored: stored.base?.ref,
  });
  form.add(
    "state",
    choiceOf("state", "State", [
      ["open", "Open"],
      ["closed", "Closed"],
    ]),
  );
  addFlag("draft", "Draft");
  addFlag("maintainer_can_modify", "Maintainers may push");
  form.add("reviewers", reviewerList(form));
  form.show("Update pull request");
});
