// Charts each physical partition's size and request units, so that a hot key stands out.

import { count, html, load, svg } from './dom.js';
import { admin } from './server.js';

const PERIOD_MILLIS = 2000;

/** A partition is hot when it has this many times the average of the others. */
const HOT_RATIO = 3;

export function partitionsTab(container) {
  const chart = html('section', { class: 'card' });
  let last;

  async function draw() {
    await load(chart, async () => {
      const now = { ...(await admin('partitions', container)), millis: performance.now() };
      const rows = now.partitions.map((partition) => ({ ...partition, rate: rate(partition, now, last) }));
      last = now;
      return [table(rows), html('p', { class: 'hint empty' }, note(rows))];
    });
    setTimeout(() => chart.isConnected && draw(), PERIOD_MILLIS);
  }

  draw();
  return chart;
}

function rate(partition, now, last) {
  const before = last?.partitions.find(({ id }) => id === partition.id);
  return before ? (Math.max(0, partition.units - before.units) * 1000) / (now.millis - last.millis) : 0;
}

function note(rows) {
  const scope = 'Request units are those that this server has charged since it started.';
  return rows.length > 1 ? scope : `${scope} A container has a physical partition for every 10,000 RU/s or 50 GB.`;
}

function table(rows) {
  const columns = [
    bars(rows, 'bytes', (row) => `${size(row.bytes)}, ${count(row.items, 'item')}`),
    bars(rows, 'units', (row) => `${Math.round(row.units).toLocaleString('en')} RU`),
    bars(rows, 'rate', (row) => `${Math.round(row.rate).toLocaleString('en')} RU/s`),
  ];
  return html('table', { class: 'rows chart' },
    html('thead', {}, html('tr', {}, ['Partition', 'Size', 'Request units', 'Now'].map((name) => html('th', {}, name)))),
    html('tbody', {}, rows.map((row) => html('tr', {}, html('td', {}, row.id), columns.map((bar) => bar(row))))));
}

function bars(rows, measure, describe) {
  const values = rows.map((row) => row[measure]);
  const largest = Math.max(1, ...values);
  const sum = values.reduce((total, value) => total + value, 0);
  return (row) => {
    const hot = rows.length > 1 && row[measure] > (HOT_RATIO * (sum - row[measure])) / (rows.length - 1);
    return html('td', { class: hot && 'hot' },
      svg('svg', { height: 12, 'aria-hidden': 'true' },
        svg('rect', { width: `${(100 * row[measure]) / largest}%`, height: 12, rx: 2 })),
      describe(row), hot && html('strong', {}, ' hot'));
  };
}

function size(bytes) {
  const power = Math.min(4, Math.floor(Math.log10(Math.max(1, bytes)) / 3));
  return `${(bytes / 1000 ** power).toFixed(power ? 1 : 0)} ${['B', 'kB', 'MB', 'GB', 'TB'][power]}`;
}
