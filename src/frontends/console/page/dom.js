// Elements are made here and nowhere else, and a text only ever becomes a text node.

export const byId = (id) => document.getElementById(id);

/** Whatever is falsy is left out, so that `condition && child` works. */
const present = (children) => children.flat(Infinity).filter(Boolean);

function furnish(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else node.setAttribute(name, value);
  }
  node.append(...present(children));
  return node;
}

/** `kind` is a tag and its classes, such as "p.quiet". A function is a listener for that event. */
export function element(kind, attributes = {}, ...children) {
  const [tag, ...classes] = kind.split(".");
  const node = document.createElement(tag);
  if (classes.length > 0) node.className = classes.join(" ");
  return furnish(node, attributes, children);
}

export const shape = (tag, attributes, ...children) =>
  furnish(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const fill = (node, ...children) => node.replaceChildren(...present(children));

/** Gives `parent` these children. Those that stay are not moved, so they keep the focus. */
export function arrange(parent, children) {
  for (const child of [...parent.children]) if (!children.includes(child)) child.remove();
  children.forEach((child, index) => {
    if (parent.children[index] !== child) parent.insertBefore(child, parent.children[index]);
  });
}

/** Unlike `disabled`, this leaves a button its focus. */
export const setUsable = (button, isUsable) => button.setAttribute("aria-disabled", !isUsable);
export const isUsable = (button) => button.getAttribute("aria-disabled") !== "true";

export const hasFocus = (node) => node.contains(document.activeElement);

/** For screen readers. */
export const announce = (text) => fill(byId("announcer"), text);

/** Other people's text, with a mark on each hidden character that the server has spelt out. */
export const marked = (text) =>
  text
    .split(/((?:\\u[0-9a-f]{4,6})+)/)
    .map((part, index) => (index % 2 ? element("span.spelt", {}, part) : part));

/** hubward's messages set words off with backticks. */
export const prose = (text) =>
  text
    .split(/`([^`]+)`/)
    .map((part, index) => (index % 2 ? element("code", {}, marked(part)) : marked(part)));

/** Gives nothing unless the address is a web page's. */
export const linkTo = (href, text = href) =>
  /^https?:\/\//.test(href) && element("a", { href, target: "_blank", rel: "noreferrer" }, text);
