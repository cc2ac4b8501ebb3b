// Elements are made here and nowhere else, and a text only ever becomes a text node.
/* exported element, fill, say */

/** Whatever is falsy is left out, so that `condition && child` works. */
const present = (children) => children.flat(Infinity).filter(Boolean);

/** `kind` is a tag and its classes, such as "div.wide". A function is a listener for that event. */
function element(kind, attributes = {}, ...children) {
  const [tag, ...classes] = kind.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else node.setAttribute(name, value);
  }
  node.append(...present(children));
  return node;
}

const fill = (selector, ...children) =>
  document.querySelector(selector).replaceChildren(...present(children));

/** Replaces the page's status with these paragraphs. */
const say = (...lines) =>
  fill(
    "#status",
    present(lines).map((line) => element("p", {}, line)),
  );
