// Signing in, the list of databases, and the tabs of the chosen container.

import { button, dialog, field, html, load, problem, show } from './dom.js';
import { itemsTab } from './items.js';
import { partitionsTab } from './partitions.js';
import { queryTab } from './query.js';
import { admin, rememberedKey, signIn, signOut } from './server.js';

const TABS = { Items: itemsTab, Query: queryTab, Partitions: partitionsTab };
const main = document.querySelector('main');
const nav = document.querySelector('nav');
const actions = document.querySelector('#actions');

async function enter(key) {
  try {
    await signIn(key.trim());
  } catch (error) {
    return askForKey(error);
  }
  show(actions, button('Connection strings', showConnections), button('Sign out', signOut));
  await showCatalog();
}

function askForKey(error) {
  const submit = (event) => {
    event.preventDefault();
    enter(new FormData(event.target).get('key'));
  };
  show(nav);
  show(actions);
  show(main, html('form', { class: 'card sign-in', submit },
    html('h2', {}, 'Sign in'),
    html('p', { class: 'hint' }, 'Open the link that the server printed at start, or give its key.'),
    field('Key', { name: 'key', type: 'password', required: true }),
    error && problem(error),
    html('button', { class: 'primary' }, 'Sign in')));
}

function showCatalog(chosen) {
  return load(nav, async () => {
    const { databases } = await admin('catalog');
    const all = databases.flatMap((database) =>
      database.containers.map((container) => ({ ...container, database: database.name })));
    const current = all.find((each) => each.database === chosen?.database && each.name === chosen?.name) ?? all[0];
    showContainer(current);
    return [
      databases.map(({ name }) => html('section', {},
        html('h2', {}, name),
        all.filter((each) => each.database === name).map((each) =>
          button(each.name, () => showCatalog(each), { 'aria-current': each === current && 'page' })))),
      html('footer', {},
        button('New container', () => askForContainer(current?.database)),
        button('New database', askForDatabase)),
    ];
  });
}

function showContainer(container, tab = 'Items') {
  if (!container) {
    return show(main, html('p', { class: 'card hint' },
      'There is no container yet. Create one here, through any of the five APIs, or with pentacosm import.'));
  }
  const throughput = container.throughput ? `, ${container.throughput.toLocaleString('en')} RU/s` : '';
  show(main,
    html('div', { class: 'heading' },
      html('h2', {}, `${container.database} / ${container.name}`),
      html('span', { class: 'hint' }, `partitioned by ${container.partitionKey.join(', ')}${throughput}`)),
    html('div', { role: 'tablist' }, Object.keys(TABS).map((name) =>
      button(name, () => showContainer(container, name), { role: 'tab', 'aria-selected': String(name === tab) }))),
    TABS[tab](container));
}

function throughputField() {
  return field('Throughput in RU/s (optional)', { name: 'throughput', type: 'number', min: 400, step: 100 });
}

function askForDatabase() {
  dialog('New database', [field('Database', { name: 'database', required: true }), throughputField()], 'Create', create);
}

function askForContainer(database) {
  dialog('New container', [
    field('Database', { name: 'database', value: database, required: true }),
    field('Container', { name: 'name', required: true }),
    field('Partition key', { name: 'paths', value: '/id', required: true }),
    throughputField(),
  ], 'Create', create);
}

async function create(form) {
  const partitionKey = form.paths?.split(',').map((path) => path.trim()) ?? [];
  await admin('create', form, { partitionKey, throughput: Number(form.throughput) });
  await showCatalog(form);
}

function showConnections() {
  const list = html('div', { class: 'connections' });
  dialog('Connection strings', list);
  load(list, async () => Object.entries(await admin('connections')).map(([api, text]) => {
    const copy = async ({ target }) => {
      await navigator.clipboard.writeText(text);
      target.textContent = 'Copied';
    };
    return html('div', {}, field(api, { value: text, readonly: true }), button('Copy', copy));
  }));
}

function start() {
  const key = rememberedKey();
  return key ? enter(key) : askForKey();
}

addEventListener('hashchange', start);
start();
