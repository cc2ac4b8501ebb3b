// The fields that an organisation defines for its issues, one control for each.
/* global choice, textLine */
/* exported addIssueFields */

function fieldControl({ name, data_type: type, options }, proposed) {
  if (options)
    return choice(name, [["", "None"], ...options.map((option) => [option.name, option.name])]);
  // A typed input would silently drop a value that does not fit it.
  const fits = { number: /^(-?\d+(\.\d+)?)?$/, date: /^(\d{4}-\d\d-\d\d)?$/ }[type]?.test(
    proposed ?? "",
  );
  return textLine(name, fits ? { type, step: "any" } : {});
}

function fieldChange({ name, data_type: type }, value) {
  if (value === "") return { field_name: name, delete: true };
  if (type === "single_select") return { field_name: name, field_option_name: value };
  const isNumber = type === "number" && Number.isFinite(Number(value));
  return { field_name: name, value: isNumber ? Number(value) : value };
}

/** A field that the model or the issue names is shown even if `definitions` lacks it. */
function addIssueFields(form, definitions) {
  const keyOf = (name) => String(name).trim().toLowerCase();
  const fields = new Map(definitions.map((field) => [keyOf(field.name), field]));
  const fieldNamed = (name) => {
    if (!fields.has(keyOf(name))) fields.set(keyOf(name), { name });
    return fields.get(keyOf(name));
  };
  for (const { field, value } of form.stored.field_values ?? []) fieldNamed(field).stored = value;
  for (const change of form.input.issue_fields ?? []) {
    const field = fieldNamed(change.field_name);
    if (change.field_option_name) field.data_type ??= "single_select";
    else if (typeof change.value === "number") field.data_type ??= "number";
    field.proposed = change.delete ? "" : change.field_option_name || change.value;
  }
  for (const field of fields.values()) {
    const { stored, proposed } = field;
    const write = (args, value) => (args.issue_fields ??= []).push(fieldChange(field, value));
    form.add(null, fieldControl(field, proposed), { stored, proposed, write });
  }
}
