// Every element is made here. Strings become text nodes or attribute values, so stored text is never markup.

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') {
      element.addEventListener(name, value);
    } else if (value !== false && value !== undefined) {
      element.setAttribute(name, value === true ? '' : value);
    }
  }
  return show(element, ...children);
}

/** An HTML element. An attribute whose value is a function listens for the event of that name. */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

/** Replaces an element's children. Arrays are flattened, and false and undefined are left out. */
export function show(element, ...children) {
  element.replaceChildren(...children.flat(2).filter((child) => child !== false && child !== undefined));
  return element;
}

export function button(label, click, attributes = {}) {
  return html('button', { type: 'button', click, ...attributes }, label);
}

export function problem(error) {
  return html('p', { class: 'problem', role: 'alert' }, error.message);
}

const latestLoads = new WeakMap();

/** Shows in an element what an async function gives, or its error. An answer that a later one overtook is dropped. */
export async function load(element, content) {
  latestLoads.set(element, content);
  const children = await content().catch(problem);
  if (latestLoads.get(element) === content) {
    show(element, children);
  }
}

/** A modal form. It stays open, showing the error, unless submit succeeds. Without submit it only has Close. */
export function dialog(title, content, submitLabel, submit) {
  const errors = html('div');
  const form = html('form', { submit: send },
    html('h2', {}, title), content, errors,
    html('footer', {},
      button(submit ? 'Cancel' : 'Close', () => box.close()),
      submit !== undefined && html('button', { class: 'primary' }, submitLabel)));
  const box = html('dialog', { close: () => box.remove() }, form);

  async function send(event) {
    event.preventDefault();
    try {
      await submit?.(Object.fromEntries(new FormData(form)));
      box.close();
    } catch (error) {
      show(errors, problem(error));
    }
  }

  document.body.append(box);
  box.showModal();
}

export function field(label, attributes) {
  return html('label', {}, label, html('input', { autocomplete: 'off', spellcheck: 'false', ...attributes }));
}

export function count(number, noun) {
  return `${number.toLocaleString('en')} ${noun}${number === 1 ? '' : 's'}`;
}
