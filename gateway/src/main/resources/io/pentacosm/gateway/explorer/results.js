// Pages of a query's results, as a table.

import { button, html, load } from './dom.js';
import { query } from './server.js';

const MAX_COLUMNS = 12;
const MAX_CELL_LENGTH = 200;
const SYSTEM_FIELDS = new Set(['_rid', '_self', '_etag', '_attachments', '_ts']);

/**
 * Shows a query in an element, page by page. Render gets the rows, the response's headers and the paging buttons.
 * Returns a function that loads the current page again.
 */
export function pages(element, container, sql, pageSize, render) {
  const starts = [null];
  const refresh = () => load(element, async () => {
    const { body, headers } = await query(container, sql, pageSize, starts.at(-1));
    const next = headers.get('x-ms-continuation');
    const turn = (move) => () => {
      move();
      refresh();
    };
    return render(body.Documents, headers, html('div', { class: 'pager' },
      button('Previous', turn(() => starts.pop()), { disabled: starts.length === 1 }),
      html('span', { class: 'hint' }, `Page ${starts.length}`),
      button('Next', turn(() => starts.push(next)), { disabled: !next })));
  });
  refresh();
  return refresh;
}

export function withoutSystemFields(item) {
  return Object.fromEntries(Object.entries(item).filter(([name]) => !SYSTEM_FIELDS.has(name)));
}

/** With choose, each row can be picked by mouse or keyboard. */
export function table(rows, choose) {
  if (rows.length === 0) {
    return html('p', { class: 'hint empty' }, 'No items.');
  }
  const records = rows.map((row) => (isObject(row) ? row : { value: row }));
  const names = new Set(records.flatMap((record) => Object.keys(choose ? withoutSystemFields(record) : record)));
  const columns = [...names].slice(0, MAX_COLUMNS);
  const line = (record) => html('tr', choose ? choosable(record, choose) : {},
    columns.map((name) => cell(Object.hasOwn(record, name) ? record[name] : undefined)));
  return html('div', { class: 'scroll' }, html('table', { class: 'rows' },
    html('thead', {}, html('tr', {}, columns.map((name) => html('th', {}, name)))),
    html('tbody', {}, records.map(line))));
}

function choosable(record, choose) {
  const click = ({ currentTarget }) => {
    for (const row of currentTarget.parentElement.children) {
      row.classList.toggle('chosen', row === currentTarget);
    }
    choose(record);
  };
  return { tabindex: 0, click, keydown: (event) => event.key === 'Enter' && click(event) };
}

function isObject(value) {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !JSON.isRawJSON?.(value);
}

function cell(value) {
  const isText = typeof value === 'string';
  const text = isText ? value : JSON.stringify(value) ?? '';
  return html('td', { class: !isText && 'code' }, text.slice(0, MAX_CELL_LENGTH));
}
