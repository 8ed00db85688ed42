// Draws a vertex with its neighbours around it.

import { html, svg } from './dom.js';

const WIDTH = 900;
const RADIUS = 26;
const MAX_LABEL_LENGTH = 9;

/** Open is given the rid of a neighbour that is clicked. */
export function neighbourhood({ centre, edges, more }, open) {
  const height = edges.length > 8 ? 520 : 240;
  const middle = { x: WIDTH / 2, y: height / 2 };
  const neighbours = groupByNeighbour(edges).map((group, index, all) => {
    const angle = (2 * Math.PI * index) / all.length + (all.length > 2 ? Math.PI / all.length : 0);
    const at = { x: middle.x + 320 * Math.cos(angle), y: middle.y + (middle.y - 52) * Math.sin(angle) };
    return { group, at };
  });
  return html('figure', { class: 'card' },
    html('h4', {}, 'Neighbourhood', more && html('span', { class: 'hint' }, `the first ${edges.length} edges`)),
    svg('svg', { class: 'graph', viewBox: `0 0 ${WIDTH} ${height}`, height, 'aria-label': `Neighbours of ${centre.id}` },
      svg('marker', { id: 'arrow', viewBox: '0 0 10 10', refX: 9, refY: 5, markerWidth: 7, markerHeight: 7, orient: 'auto-start-reverse' },
        svg('path', { d: 'M0 0 10 5 0 10z' })),
      neighbours.map(({ group, at }) => [link(middle, at, group), vertex(group[0].other, at, open)]),
      vertex(centre, middle)));
}

function groupByNeighbour(edges) {
  const groups = new Map();
  for (const edge of edges) {
    const identity = edge.other.rid || edge.other.id;
    groups.set(identity, [...(groups.get(identity) ?? []), edge]);
  }
  return [...groups.values()];
}

function link(from, to, edges) {
  const inset = (RADIUS + 3) / Math.hypot(to.x - from.x, to.y - from.y);
  const along = (part) => ({ x: from.x + (to.x - from.x) * part, y: from.y + (to.y - from.y) * part });
  const [start, end] = [along(inset), along(1 - inset)];
  const arrow = (outgoing) => edges.some((edge) => edge.outgoing === outgoing) && 'url(#arrow)';
  return svg('g', { class: 'edge' },
    svg('line', { x1: start.x, y1: start.y, x2: end.x, y2: end.y, 'marker-end': arrow(true), 'marker-start': arrow(false) }),
    svg('text', along(0.55), [...new Set(edges.map((edge) => edge.label))].join(', ')));
}

function vertex({ id, label, rid }, { x, y }, open) {
  const choosable = open && rid
    ? { tabindex: 0, role: 'link', click: () => open(rid), keydown: (event) => event.key === 'Enter' && open(rid) }
    : {};
  const kind = !open ? 'centre' : rid ? 'neighbour' : 'gone';
  return svg('g', { class: `vertex ${kind}`, transform: `translate(${x} ${y})`, ...choosable },
    svg('title', {}, kind === 'gone' ? `${id} (deleted)` : id),
    svg('circle', { r: RADIUS }),
    svg('text', {}, id.length > MAX_LABEL_LENGTH ? `${id.slice(0, MAX_LABEL_LENGTH - 2)}…` : id),
    svg('text', { y: RADIUS + 12, class: 'label' }, label));
}
