// Paging through a container's items, and one item: five ways, in an editor, and among its neighbours.

import { button, dialog, html, load, show } from './dom.js';
import { neighbourhood } from './graph.js';
import { pages, table, withoutSystemFields } from './results.js';
import { admin, headerJson, noSql, parseJson } from './server.js';

const PAGE_SIZE = 10;
const KEY_HEADER = 'x-ms-documentdb-partitionkey';

export function itemsTab(container) {
  const list = html('section', { class: 'card' });
  const detail = html('section');
  const refresh = pages(list, container, 'SELECT * FROM c', PAGE_SIZE, (items, headers, pager) => [
    table(items, (item) => open(item._rid)),
    html('footer', {}, button('New item', create), button('Refresh', () => refresh()), pager),
  ]);

  function open(rid) {
    load(detail, async () => {
      const [described, around] = await Promise.all(
        ['views', 'neighbours'].map((operation) => admin(operation, container, { rid })));
      const item = parseJson(described.json);
      const unchanged = { [KEY_HEADER]: headerJson(described.partitionKey), 'if-match': item._etag };
      return [
        html('div', { class: 'heading' },
          html('h3', {}, item.id),
          html('span', { class: 'hint' }, 'through each API'),
          button('Edit', () => edit(item, unchanged)),
          button('Delete', () => remove(item, unchanged))),
        html('div', { class: 'views' }, Object.entries(described.views).map(view)),
        around.edges.length > 0 && neighbourhood(around, open),
      ];
    });
  }

  function create() {
    editor('New item', template(container.partitionKey), async (text) => {
      const key = container.partitionKey.map((path) => valueAt(parseJson(text), path));
      saved(await noSql('POST', `${container.link}docs`, { [KEY_HEADER]: headerJson(JSON.stringify(key)) }, text));
    });
  }

  function edit(item, unchanged) {
    editor(`Edit ${item.id}`, withoutSystemFields(item), async (text) =>
      saved(await noSql('PUT', item._self, unchanged, text)));
  }

  function remove(item, unchanged) {
    dialog(`Delete ${item.id}?`, html('p', {}, 'It goes from all five APIs, for good.'), 'Delete', async () => {
      await noSql('DELETE', item._self, unchanged);
      show(detail);
      refresh();
    });
  }

  function saved({ body }) {
    refresh();
    open(body._rid);
  }

  return [list, detail];
}

/** What the server adds, and a row's null columns, are folded away so that the five views line up. */
function view([api, rows]) {
  const minor = rows.filter((row) => row.minor);
  return html('article', { class: `card ${api.toLowerCase()}`, 'aria-label': api },
    html('h4', {}, api),
    fields(rows.filter((row) => !row.minor)),
    minor.length > 0 && html('details', {}, html('summary', { class: 'hint' }, `${minor.length} more`), fields(minor)));
}

function fields(rows) {
  return html('dl', {}, rows.map(({ name, type, value }) => [
    html('dt', {}, name, html('span', { class: 'hint' }, type)),
    html('dd', { class: 'code' }, value),
  ]));
}

function editor(title, item, save) {
  const text = html('textarea', { name: 'text', rows: 18, spellcheck: 'false', 'aria-label': 'JSON' },
    JSON.stringify(item, null, 2));
  dialog(title, text, 'Save', (form) => save(form.text));
}

function namesIn(path) {
  return [...path.matchAll(/\/(?:("(?:[^"\\]|\\.)*")|([^/]*))/g)]
    .map(([, quoted, bare]) => (quoted ? JSON.parse(quoted) : bare));
}

/** The NoSQL API spells a missing part of a partition key as {}. */
function valueAt(item, path) {
  const value = namesIn(path).reduce((parent, name) => parent?.[name], item);
  return value === undefined ? {} : value;
}

function template(paths) {
  const item = Object.assign(Object.create(null), { id: crypto.randomUUID() });
  for (const names of paths.map(namesIn)) {
    const parent = names.slice(0, -1).reduce((object, name) => (object[name] ??= Object.create(null)), item);
    parent[names.at(-1)] ??= '';
  }
  return item;
}
