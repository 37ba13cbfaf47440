// Draws the classes of a cycle in a ring, with an arrow from each to those that it needs.

const MOST_NODES = 12;
/** Of a larger cycle, only the loop that the two threads are stuck in is drawn: the rest would bury it. */
const MOST_NODES_DRAWN_WHOLE = 4;
const LONGEST_LABEL = 26;
const CHARACTER_WIDTH = 7.3;
const NODE_HEIGHT = 26;

const withoutPackage = (name) => name.slice(name.lastIndexOf('.') + 1);

function svg(tag, attributes, ...children) {
    const node = document.createElementNS('http://www.w3.org/2000/svg', tag);
    for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
    node.append(...children);
    return node;
}

/** The classes on a shortest way from one class to another, without the last. */
function wayBetween(from, to, needs) {
    const cameFrom = new Map([[from, null]]);
    for (const name of cameFrom.keys()) {
        for (const next of needs.get(name) ?? []) {
            if (next === to) {
                const way = [];
                for (let at = name; at !== null; at = cameFrom.get(at)) way.unshift(at);
                return way;
            }
            if (!cameFrom.has(next)) cameFrom.set(next, name);
        }
    }
    return [from];
}

/**
 * The classes to draw, starting with the loop between those that the threads start at, and how many there are in all.
 */
function chooseNodes(edges, entries) {
    const needs = new Map(edges.flatMap(({from, to}) => [[from, []], [to, []]]));
    for (const {from, to} of edges) needs.get(from).push(to);
    const [first = edges[0].from, second = first] = entries.filter((name) => needs.has(name));
    const rest = needs.size <= MOST_NODES_DRAWN_WHOLE ? needs.keys() : [];
    const names = new Set([...wayBetween(first, second, needs), ...wayBetween(second, first, needs), ...rest]);
    return {names: [...names].slice(0, MOST_NODES), total: needs.size};
}

function placeNodes(names) {
    const nodes = names.map((name) => {
        const simple = withoutPackage(name);
        const label = simple.length > LONGEST_LABEL ? '…' + simple.slice(1 - LONGEST_LABEL) : simple;
        return {name, label, width: label.length * CHARACTER_WIDTH + 18};
    });
    const widest = Math.max(...nodes.map((node) => node.width));
    const radiusX = nodes.length > 2 ? widest * (nodes.length > 4 ? 0.85 : 0.6) + 24 : 0;
    const radiusY = 18 + 15 * nodes.length;
    nodes.forEach((node, index) => {
        // Evenly spaced from top to bottom, so that no two labels meet.
        const turn = index / nodes.length;
        Object.assign(node, {x: radiusX * Math.sin(2 * Math.PI * turn), y: radiusY * (1 - 4 * Math.abs(turn - 0.5))});
    });
    return nodes;
}

/** Where the line from a node's centre to a point leaves its box. */
function border(node, toward) {
    const [dx, dy] = [toward.x - node.x, toward.y - node.y];
    const share = Math.min((node.width / 2 + 3) / Math.abs(dx), (NODE_HEIGHT / 2 + 3) / Math.abs(dy));
    return {x: node.x + dx * share, y: node.y + dy * share};
}

/** Arrows bend to one side, so that two in opposite directions stay apart. */
function drawArrow(from, to) {
    const scale = 20 / Math.hypot(to.x - from.x, to.y - from.y);
    const bend = {x: (from.x + to.x) / 2 + (to.y - from.y) * scale, y: (from.y + to.y) / 2 - (to.x - from.x) * scale};
    const [start, end] = [border(from, bend), border(to, bend)];
    const degrees = (Math.atan2(end.y - bend.y, end.x - bend.x) * 180) / Math.PI;
    return svg(
        'g', {}, svg('path', {class: 'edge', d: `M${start.x} ${start.y}Q${bend.x} ${bend.y} ${end.x} ${end.y}`}),
        svg('path',
            {class: 'head', d: 'M1 0L-8 -4L-8 4Z', transform: `translate(${end.x} ${end.y}) rotate(${degrees})`}));
}

/** The picture, and how many classes it leaves out. */
function drawCycle(edges, entries) {
    const {names, total} = chooseNodes(edges, entries);
    const nodes = placeNodes(names);
    const byName = new Map(nodes.map((node) => [node.name, node]));
    const left = Math.min(...nodes.map((node) => node.x - node.width / 2)) - 6;
    const top = Math.min(...nodes.map((node) => node.y)) - NODE_HEIGHT / 2 - 6;
    const width = Math.max(...nodes.map((node) => node.x + node.width / 2)) + 6 - left;
    const height = Math.max(...nodes.map((node) => node.y)) + NODE_HEIGHT / 2 + 12 - top;
    const picture =
        svg('svg', {class: 'cycle', role: 'img', width, height, viewBox: `${left} ${top} ${width} ${height}`});
    for (const {from, to} of edges) {
        if (from !== to && byName.has(from) && byName.has(to))
            picture.append(drawArrow(byName.get(from), byName.get(to)));
    }
    for (const node of nodes) {
        picture.append(
            svg('g', {class: entries.includes(node.name) ? 'entry' : '', transform: `translate(${node.x} ${node.y})`},
                svg('title', {}, node.name),
                svg('rect', {x: -node.width / 2, y: -NODE_HEIGHT / 2, width: node.width, height: NODE_HEIGHT, rx: 6}),
                svg('text', {}, node.label)));
    }
    return {picture, leftOut: total - nodes.length};
}
