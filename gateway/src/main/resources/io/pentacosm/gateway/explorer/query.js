// Runs SQL, and shows each page with its charge and plan.

import { count, html } from './dom.js';
import { pages, table } from './results.js';

const PAGE_SIZE = 50;
const lastQueries = new Map();

export function queryTab(container) {
  const results = html('section');
  const sql = html('textarea', { rows: 4, spellcheck: 'false', 'aria-label': 'SQL', keydown },
    lastQueries.get(container.link) ?? 'SELECT * FROM c');

  function keydown(event) {
    if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) {
      run(event);
    }
  }

  function run(event) {
    event.preventDefault();
    lastQueries.set(container.link, sql.value);
    pages(results, container, sql.value, PAGE_SIZE, (rows, headers, pager) => [
      cost(rows, headers),
      html('div', { class: 'card' },
        table(rows),
        html('details', {}, html('summary', {}, 'JSON'), html('pre', { class: 'code' }, JSON.stringify(rows, null, 2))),
        html('footer', {}, pager)),
    ]);
  }

  return [
    html('form', { class: 'card', submit: run }, sql,
      html('footer', {}, html('button', { class: 'primary' }, 'Run'), html('span', { class: 'hint' }, 'Ctrl+Enter'))),
    results,
  ];
}

function cost(rows, headers) {
  const metrics = new URLSearchParams(headers.get('x-ms-documentdb-query-metrics').replaceAll(';', '&'));
  const advice = JSON.parse(decodeURIComponent(headers.get('x-ms-cosmos-index-utilization'))).PotentialIndexes;
  const helpful = [
    ...advice.SingleIndexes.map((index) => index.IndexSpec),
    ...advice.CompositeIndexes.map((index) => `(${index.IndexSpecs.join(', ')})`),
  ];
  const fact = (name, value) => html('div', {}, html('dt', { class: 'hint' }, name), html('dd', {}, value));
  return html('dl', { class: 'card facts' },
    fact('Charge', `${headers.get('x-ms-request-charge')} RU`),
    fact('Results', count(rows.length, 'row')),
    fact('Read', count(Number(metrics.get('retrievedDocumentCount')), 'item')),
    fact('Time', `${metrics.get('totalExecutionTimeInMs')} ms`),
    fact('Plan', decodeURIComponent(headers.get('x-pentacosm-plan') ?? '')),
    helpful.length > 0 && fact('Indexes that would help', helpful.join(', ')));
}
