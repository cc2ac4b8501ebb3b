import { addProject } from "../../../fake_github/project-model.mjs";
import { connectOfficial } from "../../support/index.mjs";

/** A client of the toolset, and a project that has one issue. `isUser` makes its owner a person. */
export async function connectProject(t, { flags = [], isPublic = false, isUser, ...options } = {}) {
  const args = ["--toolsets", "projects,issues", "--features", "ifc_labels", ...flags];
  const connected = await connectOfficial(t, { args, ...options });
  const { repo, session } = connected;
  repo.organization.isUser = isUser;
  const project = addProject(repo.organization, { public: isPublic });
  const status = project.addField("Status", "single_select", ["Todo", "Done"]);
  const issue = repo.addIssue({ title: "Crash", author: "maintainer" });
  const caller = (tool) => (method, more) =>
    session.call(tool, { method, owner: repo.owner, project_number: project.number, ...more });
  return {
    ...{ ...connected, project, status, issue, item: project.addItem(issue) },
    ...{
      list: caller("projects_list"),
      get: caller("projects_get"),
      write: caller("projects_write"),
    },
  };
}

export const named = ({ home, number }) => ({
  item_owner: home.owner,
  item_repo: home.name,
  issue_number: number,
});
