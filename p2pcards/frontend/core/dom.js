// This module describes elements, and brings the document into line with a description. A string
// only ever becomes a text node, so nobody's name or chat can be markup.

/**
 * This holds what was last drawn in each element, by key.
 * @type {WeakMap<Element, Map<string, {node: ChildNode, props: VNode["props"]}>>}
 */
const drawn = new WeakMap();

/**
 * Besides attributes and `on…` handlers, `props` may hold a `key` that identifies the element
 * among its siblings, `class` and `style` as objects, and `mount`, called once it is in place.
 * @param {string} selector A tag and its classes, like "button.primary".
 * @param {VNode["props"]} props
 * @param {Child[]} children
 * @returns {VNode}
 */
export function h(selector, props = {}, ...children) {
  return { selector, props, children };
}

/**
 * Elements that stay are kept, and with them focus, scrolling and half-typed text.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function patch(parent, children) {
  const before = drawn.get(parent) ?? new Map();
  const wanted = new Map(keyed(children, ""));
  for (const [key, { node }] of before) if (!wanted.has(key)) node.remove();

  const after = new Map();
  let next = parent.firstChild;
  for (const [key, child] of wanted) {
    const old = before.get(key);
    const isText = typeof child === "string";
    const node = old?.node ?? (isText ? new Text() : create(child.selector));
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
    if (isText) {
      if (node.data !== child) node.data = child;
    } else {
      setProps(node, old?.props ?? {}, child.props);
      patch(node, child.children);
      if (!old) child.props.mount?.(node);
    }
    after.set(key, { node, props: isText ? {} : child.props });
  }
  drawn.set(parent, after);
}

/** Empty an element, so that the next patch starts afresh. @param {Element} parent */
export function wipe(parent) {
  drawn.delete(parent);
  parent.replaceChildren();
}

/**
 * @param {Child[]} children
 * @param {string} path
 * @returns {Generator<[string, VNode | string]>}
 */
function* keyed(children, path) {
  for (const [index, child] of children.entries()) {
    if (Array.isArray(child)) yield* keyed(child, `${path}${index}.`);
    else if (typeof child === "string" || typeof child === "number")
      yield [path + index, `${child}`];
    else if (child && child !== true)
      yield [`${path}${child.props.key ?? index} ${child.selector}`, child];
  }
}

/** @param {string} selector */
function create(selector) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.classList.add(...classes);
  return element;
}

/** @param {HTMLElement} element @param {VNode["props"]} old @param {VNode["props"]} props */
function setProps(element, old, props) {
  for (const name of Object.keys({ ...old, ...props })) {
    const value = props[name];
    if (name === "key" || name === "mount") continue;
    if (name === "class") {
      for (const each in { ...old.class, ...value })
        element.classList.toggle(each, !!value?.[each]);
    } else if (name === "style") {
      for (const each in { ...old.style, ...value })
        element.style.setProperty(each, value?.[each] ?? "");
    } else if (name.startsWith("on") || name === "checked" || name === "selected") {
      Object.assign(element, { [name]: value });
    } else if (value !== old[name]) {
      const absent = value == null || (value === false && !name.startsWith("aria-"));
      if (absent) element.removeAttribute(name);
      else element.setAttribute(name, value);
    }
  }
}
