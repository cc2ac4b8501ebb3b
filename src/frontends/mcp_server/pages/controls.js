// A control is `{node, input, get, set}`. Its value is a string, a boolean or a list of strings.
/* global element */
/* exported checkbox, choice, list, textArea, textLine, wide */

let lastControlId = 0;

function labelled(label, input, ...content) {
  input.id = `control-${++lastControlId}`;
  return {
    node: element(
      "div",
      {},
      element("label", { for: input.id }, label),
      content.length > 0 ? content : input,
    ),
    input,
    get: () => input.value,
    set: (value) => (input.value = value ?? ""),
  };
}

function wide(control) {
  control.node.classList.add("wide");
  return control;
}

/**
 * Suggestions are fetched at the first focus, and without them the control takes free text. A
 * private read makes later public writes wait for approval, so the user has to ask for that one.
 */
function addSuggestions({ node, input }, { suggest, isPrivate }) {
  const options = element("datalist", { id: `${input.id}-options` });
  node.append(options);
  input.setAttribute("list", options.id);
  const load = () =>
    suggest().then(
      (values) => options.append(...values.map((value) => element("option", { value }))),
      () => node.append(element("small", {}, "No suggestions are available. Type the name.")),
    );
  if (!isPrivate) return input.addEventListener("focus", load, { once: true });
  const click = () => {
    offer.remove();
    input.focus();
    load();
  };
  const offer = element(
    "div.row.offer",
    {},
    element("button", { type: "button", click }, "Suggest"),
    element("small", {}, "This reads private data, so public writes may then need approval."),
  );
  node.append(offer);
}

function textLine(label, { suggest, isPrivate, ...attributes } = {}) {
  const control = labelled(label, element("input", { autocomplete: "off", ...attributes }));
  if (suggest) addSuggestions(control, { suggest, isPrivate });
  return control;
}

const textArea = (label) => wide(labelled(label, element("textarea", { rows: 8 })));

function checkbox(label) {
  const input = element("input", { type: "checkbox" });
  return {
    node: element("div", {}, element("label.row", {}, input, label)),
    input,
    get: () => input.checked,
    set: (value) => (input.checked = String(value) === "true"),
  };
}

/** `options` are pairs of value and text. A value that is not among them is added when set. */
function choice(label, options) {
  const select = element(
    "select",
    {},
    options.map(([value, text]) => new Option(text, value)),
  );
  const set = (given) => {
    const value = String(given ?? options[0][0]);
    if (![...select.options].some((option) => option.value === value)) {
      select.append(new Option(value, value));
    }
    select.value = value;
  };
  return { ...labelled(label, select), set };
}

/** A name that was typed but not yet added counts too, so that submitting does not lose it. */
function list(label, suggest, { isPrivate } = {}) {
  let names = [];
  const chips = element("div.chips");
  const get = () => [...new Set([...names, input.value.trim()])].filter(Boolean);
  const chip = (name) => {
    const click = () => {
      set(names.filter((other) => other !== name));
      input.focus();
      input.dispatchEvent(new Event("input", { bubbles: true }));
    };
    return element("button", { type: "button", "aria-label": `Remove ${name}`, click }, name, " ×");
  };
  const set = (values) => {
    names = [values ?? []].flat().map(String);
    chips.replaceChildren(...names.map(chip));
  };
  const add = () => {
    set(get());
    input.value = "";
  };
  const keydown = (event) => event.key === "Enter" && !event.isComposing && add();
  const input = element("input", { autocomplete: "off", keydown });
  const button = element(
    "button",
    { type: "button", "aria-label": `Add to ${label}`, click: add },
    "Add",
  );
  const control = labelled(label, input, element("div.row", {}, input, button), chips);
  addSuggestions(control, { suggest, isPrivate });
  return { ...control, get, set };
}
