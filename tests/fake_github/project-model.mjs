// Projects, which hang on the account that owns them. An account with `isUser` is no organisation.

// GraphQL gives a field's id as a 32-bit integer.
let lastId = 1000;
const nextId = () => ++lastId;

class Project {
  id = nextId();
  title = "Plans";
  description = null;
  public = false;
  closed = false;
  fields = [];
  items = [];
  views = [];
  statusUpdates = [];

  constructor(account, properties) {
    Object.assign(this, { account, number: projectsOf(account).length + 1 }, properties);
    this.addField("Title", "title");
  }

  /** `choices` name its options or iterations. `issueField` is the organisation's that it shows. */
  addField(name, type, choices = [], issueField = undefined) {
    const numbered = choices.map((choice) => ({ id: `c${nextId()}`, name: choice }));
    this.fields.push({ id: nextId(), name, type, choices: numbered, issueField });
    return this.fields.at(-1);
  }

  /** `content` is an issue, a pull request's issue, or a draft's `{title, author}`. */
  addItem(content) {
    const old = this.items.find((item) => item.content === content);
    if (!old) this.items.push({ id: nextId(), content, values: new Map() });
    return old ?? this.items.at(-1);
  }

  addView({ name, layout = "TABLE_LAYOUT", filter = null, fields = this.fields.slice(0, 1) }) {
    this.views.push({ id: nextId(), number: this.views.length + 1, name, layout, filter, fields });
    return this.views.at(-1);
  }

  addStatusUpdate(properties) {
    const blanks = { body: null, status: null, startDate: null, targetDate: null };
    this.statusUpdates.unshift({ id: nextId(), author: "maintainer", ...blanks, ...properties });
    return this.statusUpdates[0];
  }
}

export const projectsOf = (account) => (account.projects ??= []);

export function addProject(account, properties) {
  const project = new Project(account, properties);
  projectsOf(account).push(project);
  return project;
}

export const canSee = (caller) => (project) => project.public || caller.access !== "none";
