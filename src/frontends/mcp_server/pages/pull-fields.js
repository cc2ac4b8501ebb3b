// The controls that both forms of a pull request have.
/* global list, textLine */
/* exported branchLine, reviewerList */

function branchLine(form, label, attributes) {
  const suggest = async () => (await form.choices("branches")).branches.map(({ name }) => name);
  return textLine(label, { suggest, ...attributes });
}

function reviewerList(form) {
  const suggest = async () => {
    const { users, teams } = await form.choices("reviewers");
    return [...users.map(({ login }) => login), ...teams.map(({ org, slug }) => `${org}/${slug}`)];
  };
  return list("Reviewers to add", suggest, { isPrivate: true });
}
