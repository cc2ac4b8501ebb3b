// What the three forms share. A form starts from what GitHub has, takes the model's arguments on
// top, and submits what then differs from GitHub's.
/* global callTool, connect, element, fill, linkTo, parseResult, readTool, request, say, textArea, textLine, unmarked, wide */
/* exported openForm */

const isEmpty = (value) => value === undefined || value === null || value.length === 0;
const comparable = (value) => JSON.stringify(Array.isArray(value) ? value.toSorted() : value);

function describeOutcome({ data, notes, error }) {
  if (data.request_id) {
    return [`Nothing was done yet. This waits for: hubward approve ${data.request_id}`, error];
  }
  return error ? [`It failed: ${error}`, ...notes] : ["Done.", data.url ?? data.text, ...notes];
}

class Form {
  #tool;
  #fields = [];
  #fieldset = element("fieldset");
  #warnings = [];
  #isClipped = false;

  /** The model's arguments. */
  input;
  /** The item as GitHub has it. It is empty for a new one. */
  stored = {};
  /** Arguments that are sent as they are. */
  fixed = {};
  /** May adjust the arguments before they are sent. */
  finish = () => {};

  constructor(tool, input) {
    this.#tool = tool;
    this.input = input;
  }

  /** Names the item in the heading, and asks for whatever the model left out of its address. */
  address(heading, numberName) {
    const parts = {
      owner: "Owner",
      repo: "Repository",
      ...(numberName && { [numberName]: "Number" }),
    };
    for (const [name, label] of Object.entries(parts)) {
      if (!isEmpty(this.input[name])) this.fixed[name] = this.input[name];
      else
        this.add(name, textLine(label, { required: "" }), {
          convert: name === numberName ? Number : String,
        });
    }
    const { owner = "…", repo = "…", [numberName]: number } = this.fixed;
    fill("h1", `${heading} ${owner}/${repo}`, number && `#${number}`);
  }

  async choices(method) {
    const { owner, repo } = this.input;
    return (await readTool("ui_get", { method, owner, repo })).data;
  }

  /** Reads the item, with all the parts of a long body. */
  async load(tool) {
    const args = { ...this.fixed, method: "get" };
    try {
      let { data, notes } = await readTool(tool, args);
      const item = data;
      for (let offset = 0; ;) {
        const remarks = notes.join("\n");
        this.#isClipped ||= remarks.includes("was cut to keep the result");
        const next = Number(/body_offset=(\d+)/.exec(remarks)?.[1] ?? 0);
        if (next <= offset) break;
        offset = next;
        ({ data, notes } = await readTool(tool, { ...args, body_offset: offset }));
        item.body += data.body ?? "";
      }
      this.stored = item;
    } catch (error) {
      this.#warnings.push(
        `The current values could not be read: ${error.message}`,
        "An empty field stays as it is on GitHub, and a filled one replaces what is there.",
      );
    }
  }

  /** `write(args, value)` puts a changed value into the arguments, where the default will not do. */
  add(name, control, options = {}) {
    const { stored = this.stored[name], convert = (value) => value, canClear = false } = options;
    const { proposed = isEmpty(this.input[name]) ? undefined : this.input[name] } = options;
    const writeByName = (args, value) => {
      if (!isEmpty(value)) args[name] = convert(value);
      else if (canClear) (args.clear ??= []).push(name);
    };
    // A control may normalise a value, as a text area does with line ends.
    control.set(stored);
    const original = comparable(control.get());
    if (proposed !== undefined)
      control.set(typeof proposed === "string" ? unmarked(proposed) : proposed);
    const isChanged = () => !control.node.hidden && comparable(control.get()) !== original;
    this.#fields.push({ control, isChanged, write: options.write ?? writeByName });
    this.#fieldset.append(control.node);
    return control;
  }

  addTitleAndBody({ isNew }) {
    const needsTitle = isNew || this.stored.title !== undefined;
    const controls = {
      title: wide(textLine("Title", needsTitle ? { required: "" } : {})),
      body: textArea("Description"),
    };
    for (const [name, control] of Object.entries(controls)) {
      this.add(name, control, { canClear: name === "body" });
      if (!this.#isClipped || !this.stored[name]?.includes("…")) continue;
      control.input.readOnly = isEmpty(this.input[name]);
      const advice = control.input.readOnly ? "Edit it on GitHub." : "This replaces all of it.";
      control.node.append(element("small", {}, `The current text is too long to show. ${advice}`));
    }
  }

  /** There is no form element, since a sandbox without `allow-forms` would block its submission. */
  show(action) {
    const button = element(
      "button.primary",
      { type: "button", click: () => this.#submit() },
      action,
    );
    this.#fieldset.append(element("div.wide", {}, button));
    if (this.stored.number) {
      const markChanges = () =>
        this.#fields.forEach(({ control, isChanged }) =>
          control.node.classList.toggle("changed", isChanged()),
        );
      this.#fieldset.addEventListener("input", markChanges);
      markChanges();
    }
    fill(
      "main",
      this.#warnings.map((text) => element("p", {}, text)),
      this.#fieldset,
    );
    say();
  }

  async #submit() {
    if (this.#fieldset.disabled) return;
    if (!this.#fields.every(({ control }) => control.node.hidden || control.input.reportValidity()))
      return;
    const changes = {};
    for (const { control, isChanged, write } of this.#fields) {
      if (isChanged()) write(changes, control.get());
    }
    if (Object.keys(changes).length === 0) return say("Nothing has changed.");
    this.finish(changes);
    const args = { ...this.fixed, ...changes };

    this.#fieldset.disabled = true;
    say("Submitting…");
    document.querySelector("#status").focus();
    const result = await callTool(this.#tool, { ...args, _ui_submitted: true }).catch((error) => ({
      data: {},
      notes: ["It may have reached GitHub, so look there before you submit again."],
      error: error.message || "The client gave no answer.",
    }));
    const outcome = describeOutcome(result);
    say(
      outcome,
      result.data.request_id && "Once it is approved, submit the same values again.",
      linkTo(result.data.url),
    );
    this.#fieldset.disabled = !result.error;

    // The values are left out, because they may hold other people's text without its markers.
    const names = Object.keys(changes).join(", ");
    const text = [`The user submitted the form of ${this.#tool}, with: ${names}.`, ...outcome]
      .filter(Boolean)
      .join("\n");
    // A client need not support this, and the user has seen the outcome.
    request("ui/update-model-context", { content: [{ type: "text", text }] }).catch(() => {});
  }
}

/** Lets `build` fill a form, if the server left the call to one. Otherwise shows the result. */
async function openForm(tool, build) {
  const { input, result } = await connect(tool);
  if (result.structuredContent?.status !== "awaiting_user_submission") {
    const parsed = parseResult(result);
    return say(describeOutcome(parsed), linkTo(parsed.data.url));
  }
  say("Loading…");
  try {
    await build(new Form(tool, input));
  } catch (error) {
    say(`Nothing was done, and the form cannot show these arguments: ${error.message}`);
  }
}
