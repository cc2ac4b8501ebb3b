/* global branchLine, checkbox, openForm, reviewerList, wide */

openForm("create_pull_request", (form) => {
  form.address("New pull request in");
  form.add("head", branchLine(form, "Head branch", { required: "" }));
  form.add("base", branchLine(form, "Base branch", { required: "" }));
  form.addTitleAndBody({ isNew: true });
  form.add("reviewers", wide(reviewerList(form)));
  form.add("draft", checkbox("Draft"));
  form.add("maintainer_can_modify", checkbox("Maintainers may push"));
  form.show("Create pull request");
});
