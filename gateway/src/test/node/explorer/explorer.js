// Uses the explorer as a person would, in headless Chromium, on the data in examples/data.
// With a folder as its argument, it saves screenshots there.

import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import gremlin from 'gremlin';
import { chromium } from 'playwright-core';

const { PENTACOSM_KEY: key, PENTACOSM_READ_ONLY_KEY: readOnlyKey, PENTACOSM_NOSQL_PORT: port } = process.env;
const home = `http://localhost:${port}/_explorer/`;
const [screenshots] = process.argv.slice(2);
const MARKUP = '<img src=x onerror="document.title=1">é';

await addEdges();
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM
    ?? process.env.PATH.split(delimiter).map((folder) => join(folder, 'chromium')).find(existsSync),
  args: ['--disable-quic', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost'],
});
const context = await browser.newContext({
  viewport: { width: 1280, height: 1080 },
  permissions: ['clipboard-read', 'clipboard-write'],
});
const page = await context.newPage();
const faults = [];
page.on('pageerror', (error) => faults.push(error.message));
page.on('console', (message) => message.text().includes('Content Security Policy') && faults.push(message.text()));
page.on('request', (request) => request.url().startsWith(`http://localhost:${port}/`) || faults.push(request.url()));

const click = (name, role = 'button') => page.getByRole(role, { name, exact: true }).last().click();
const see = (text, within = page) => within.getByText(text).first().waitFor();
const view = (api) => page.getByRole('article', { name: api });
const shoot = (name) => screenshots && page.screenshot({ path: join(screenshots, `${name}.png`) });

try {
  for (const step of [signsIn, showsAnItemFiveWays, runsSql, editsItems, chartsPartitions, copiesStrings, onlyReads]) {
    await step();
    console.log(step.name);
  }
  assert.deepEqual(faults, []);
} catch (error) {
  console.log(faults, await page.locator('body').innerText());
  throw error;
} finally {
  await browser.close();
}

async function addEdges() {
  const authenticator = new gremlin.driver.auth.PlainTextSaslAuthenticator('/dbs/demo/colls/people', key);
  const client = new gremlin.driver.Client(process.env.PENTACOSM_GREMLIN, { authenticator });
  for (const [source, verb, sink] of [
    ['ada', 'worked with', 'charles'], ['mary', 'tutored', 'ada'], ['ada', 'wrote to', 'michael'], ['mary', 'knew', 'charles'],
  ]) {
    const bindings = { source, verb, sink, name: `${source}-${sink}` };
    await client.submit('g.V(source).addE(verb).to(V(sink)).property("id", name)', bindings);
  }
  await client.close();
}

async function signsIn() {
  await page.goto(home);
  await page.getByLabel('Key').fill('AAAA');
  await click('Sign in');
  await see('The key is wrong');
  await shoot('sign-in');

  await page.goto(`${home}#key=${encodeURIComponent(key)}`);
  await see('partitioned by /city');
  assert.equal(page.url(), home);
  await page.reload();
  await see('partitioned by /city');
}

async function showsAnItemFiveWays() {
  await click('Next');
  await see('Page 2');
  assert.equal(await page.locator('tbody tr').count(), 1);
  await click('Previous');
  await click('Ada Lovelace', 'cell');
  for (const [api, text] of [
    ['NoSQL', 'number'], ['MongoDB', '_id'], ['Cassandra', 'double'], ['Gremlin', 'vertex'], ['Table', 'Edm.Int32'],
  ]) {
    await see('Ada Lovelace', view(api));
    await see(text, view(api));
  }
  await see('tutored', page.locator('.graph'));
  await shoot('explorer');
  await page.locator('.vertex', { hasText: 'mary' }).click();
  await see('Mary Somerville', view('Table'));
}

async function runsSql() {
  await click('Query', 'tab');
  await page.getByLabel('SQL').fill('SELECT c.name, c.born FROM c WHERE c.field = "physics"');
  await click('Run');
  await see('Joseph Fourier');
  await see(/^[\d.]+ RU$/);
  await see(/INDEX_EQUALITY.*field/);
  await shoot('query');
  await page.getByLabel('SQL').fill('SELECT FROM');
  await click('Run');
  await page.getByRole('alert').waitFor();
}

async function editsItems() {
  await click('New container');
  await page.getByLabel('Container').fill(MARKUP);
  await page.getByLabel('Partition key').fill('/group');
  await page.getByLabel('Throughput').fill('60000');
  await click('Create');
  await see(`demo / ${MARKUP}`);

  const item = JSON.stringify({ id: MARKUP, group: MARKUP, [MARKUP]: MARKUP, label: MARKUP });
  await click('New item');
  await page.getByLabel('JSON').fill('{');
  await click('Save');
  await page.getByRole('alert').waitFor();
  await page.getByLabel('JSON').fill(item.replace(/}$/, ',"big":9007199254740993}'));
  await click('Save');
  await see(MARKUP, view('Gremlin'));

  await click('Edit');
  await page.getByLabel('JSON').fill((await page.getByLabel('JSON').inputValue()).replace('{', '{"note": "edited",'));
  await shoot('editor');
  await click('Save');
  await see('edited', view('MongoDB'));
  await see('9007199254740993', view('Table'));
  assert.equal(await page.locator('main img, nav img').count(), 0);
}

async function chartsPartitions() {
  await click('Partitions', 'tab');
  await see('hot');
  assert.equal(await page.locator('tbody tr').count(), 6);
  assert.equal(await page.locator('tr:has(.hot)', { hasText: '1 item' }).count(), 1);
  await shoot('partitions');

  await click('Items', 'tab');
  await click('edited', 'cell');
  await click('Delete');
  await click('Delete');
  await see('No items.');
}

async function copiesStrings() {
  await click('Connection strings');
  await page.locator('.connections > div', { hasText: 'MongoDB' }).getByRole('button').click();
  await see('Copied');
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), process.env.PENTACOSM_MONGO);
  await shoot('connections');
  await click('Close');
}

async function onlyReads() {
  await click('Sign out');
  await page.getByLabel('Key').fill(readOnlyKey);
  await click('Sign in');
  await click('Ada Lovelace', 'cell');
  await click('Delete');
  await click('Delete');
  await page.getByRole('alert').waitFor();
}
