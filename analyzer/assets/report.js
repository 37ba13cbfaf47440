// Shows the JSON report. Text from jars enters the page only as text nodes and attribute values, never as markup.

const LEVELS = ['error', 'warning', 'note'];
/** Findings are added a page at a time, and their details only when opened, so a large report stays quick. */
const PAGE_SIZE = 100;

const byId = (id) => document.getElementById(id);
const report = JSON.parse(byId('report').textContent);
const wording = JSON.parse(byId('wording').textContent);
const findings = report.findings;
const shownLevels = new Set(findings.some((finding) => finding.level !== 'note') ? ['error', 'warning'] : LEVELS);
const searchTexts = new Map();
let matches = [];

const number = new Intl.NumberFormat('en').format;
const counted = (count, one, many = one + 's') => `${number(count)} ${count === 1 ? one : many}`;
const jarOf = (finding) => finding.location.jar ?? finding.jars[0] ?? '';
const shortJar = (jar) => (jar.includes('!/') && jar.endsWith('.jar') ? jar.slice(jar.lastIndexOf('/') + 1) : jar);
const place = (at) => (at.file ?? withoutPackage(at.class)) + (at.line ? ':' + at.line : '');

function element(tag, properties, ...children) {
    const node = Object.assign(document.createElement(tag), properties);
    for (const child of children.flat()) node.append(child ?? '');
    return node;
}

function groupBy(items, keyOf) {
    const groups = new Map();
    for (const item of items) {
        if (!groups.has(keyOf(item))) groups.set(keyOf(item), []);
        groups.get(keyOf(item)).push(item);
    }
    return groups;
}

function searchText(finding) {
    if (!searchTexts.has(finding)) {
        const steps = finding.paths.flatMap(
            (path) => path.steps.map((step) => `${step.class}.${step.method} ${step.action ?? ''}`));
        const {rule, message, fingerprint, field, subject, classes, jars, casualties} = finding;
        searchTexts.set(finding, [
            rule, message, fingerprint, field, subject, classes, jars, casualties, steps
        ].flat().join('\n').toLowerCase());
    }
    return searchTexts.get(finding);
}

function pathView(path, jar) {
    const rows = path.steps.map((step) => {
        const entersJar = step.jar && step.jar !== jar;
        jar = step.jar ?? jar;
        return element(
            'tr', {},
            element('td', {title: step.class}, withoutPackage(step.class) + (step.method ? '.' + step.method : '')),
            element('td', {className: 'quiet'}, place(step), entersJar ? ` in ${shortJar(jar)}` : ''),
            element('td', {className: 'action'}, step.action));
    });
    return element('div', {className: 'path'}, element('h3', {}, path.title), element('table', {}, rows));
}

function cycleView(finding) {
    const {picture, leftOut} = drawCycle(finding.edges, finding.paths.map((path) => path.first_class));
    const caption = 'an arrow means "needs"' + (leftOut > 0 ? `; ${number(leftOut)} more in the cycle` : '');
    return element('figure', {}, picture, element('figcaption', {className: 'quiet'}, caption));
}

function detailsView(finding) {
    const facts = [
        [finding.classes.length > 1 ? 'Classes' : 'Class', finding.classes.join(', ')],
        ['Field', finding.field],
        ['Also fail', finding.casualties.join(', ')],
        [finding.jars.length > 1 ? 'Jars' : 'Jar', finding.jars.join(', ')],
        ['Fingerprint', element('a', {href: '#' + encodeURIComponent(finding.fingerprint)}, finding.fingerprint)],
    ].filter(([, value]) => value);
    return element(
        'div', {className: 'body'},
        element(
            'div', {className: 'story'},
            element('div', {className: 'paths'}, finding.paths.map((path) => pathView(path, jarOf(finding)))),
            finding.edges?.length ? cycleView(finding) : ''),
        finding.help ? element('p', {className: 'help'}, element('b', {}, 'Fix: '), finding.help) : '',
        element('dl', {}, facts.flatMap(([name, value]) => [element('dt', {}, name), element('dd', {}, value)])));
}

function findingView(finding, open) {
    const view = element(
        'details', {className: 'finding ' + finding.level, open},
        element(
            'summary', {}, element('span', {className: 'badge'}, finding.level),
            element('span', {className: 'quiet', title: wording.rules[finding.rule]}, finding.rule),
            element('span', {className: 'message'}, finding.message),
            element('span', {className: 'where quiet', title: jarOf(finding)}, shortJar(jarOf(finding)))),
        open ? detailsView(finding) : '');
    view.ontoggle = () => view.childElementCount === 1 && view.append(detailsView(finding));
    return view;
}

function showMore() {
    const start = byId('findings').childElementCount;
    const page = matches.slice(start, start + PAGE_SIZE);
    byId('findings').append(...page.map((finding, index) => findingView(finding, start + index === 0)));
    const left = matches.length - start - page.length;
    byId('more').hidden = left === 0;
    byId('more').textContent = `Show more (${number(left)} left)`;
}

function filterButton(label, jar, rule, className = '') {
    const onclick = () => {
        byId('jar').value = jar ?? byId('jar').value;
        byId('rule').value = rule ?? byId('rule').value;
        update();
    };
    return element('button', {type: 'button', className, onclick, title: wording.rules[rule] ?? jar}, label);
}

/** A cell has a count for each level. */
function showSummary() {
    const rules = Object.keys(wording.rules).filter((rule) => matches.some((finding) => finding.rule === rule));
    const errorsIn = (group) => group.filter((finding) => finding.level === 'error').length;
    const jars = [...groupBy(matches, jarOf)].sort(([, a], [, b]) => errorsIn(b) - errorsIn(a) || b.length - a.length);
    const row = (jar, group) => {
        const byRule = groupBy(group, (finding) => finding.rule);
        const cell = (rule, found = []) => element('td', {}, [
            ...groupBy(found, (finding) => finding.level)
        ].map(([level, some]) => filterButton(number(some.length), jar, rule, level)));
        return element(
            'tr', {},
            element(
                'th', {scope: 'row'},
                jar === null ? element('b', {}, `All ${number(jars.length)} jars`) :
                               filterButton(shortJar(jar), jar, null)),
            rules.map((rule) => cell(rule, byRule.get(rule))), element('td', {}, number(group.length)));
    };
    byId('summary').replaceChildren(
        element(
            'thead', {},
            element(
                'tr', {}, element('th', {}, 'jar'),
                rules.map((rule) => element('th', {}, filterButton(rule, null, rule))), element('th', {}, 'total'))),
        element('tbody', {}, jars.length > 1 ? row(null, matches) : '', jars.map(([jar, group]) => row(jar, group))));
    byId('overview').hidden = matches.length === 0;
}

function update() {
    const [rule, jar] = [byId('rule').value, byId('jar').value];
    const words = byId('search').value.toLowerCase().split(/\s+/).filter(Boolean);
    const chosen = findings.filter(
        (finding) => (!rule || finding.rule === rule) &&
            (!jar || jarOf(finding) === jar || finding.jars.includes(jar)) &&
            words.every((word) => searchText(finding).includes(word)));
    matches = chosen.filter((finding) => shownLevels.has(finding.level));
    LEVELS.forEach((level, index) => {
        const count = chosen.filter((finding) => finding.level === level).length;
        const button = byId('levels').children[index];
        button.replaceChildren(element('b', {}, number(count)), count === 1 ? level : level + 's');
        button.setAttribute('aria-pressed', shownLevels.has(level));
    });
    const hidden = chosen.length - matches.length;
    byId('count').textContent = (matches.length > 0      ? counted(matches.length, 'finding') :
                                     findings.length > 0 ? 'No finding matches' :
                                                           'No findings') +
        (hidden > 0 ? `, and ${number(hidden)} at levels that are switched off` : '');
    showSummary();
    byId('findings').replaceChildren();
    showMore();
}

function setFilters(search) {
    byId('search').value = search;
    byId('rule').value = byId('jar').value = '';
    update();
}

/** A link to a finding ends in its fingerprint. */
function followLink() {
    const linked = findings.find((finding) => '#' + encodeURIComponent(finding.fingerprint) === location.hash);
    if (linked) shownLevels.add(linked.level);
    setFilters(linked?.fingerprint ?? '');
}

function showRun() {
    const {classes, initializers} = report.summary;
    byId('scope').textContent = [
        `${counted(classes, 'class', 'classes')} with ${counted(initializers, 'initializer')}`,
        report.jdk && 'JDK ' + report.jdk, 'clinit ' + report.clinit
    ].filter(Boolean).join(' · ');
    byId('incomplete').hidden = report.complete;
    byId('incomplete')
        .append(
            element('b', {}, 'This report is incomplete. These could not be read:'),
            element('ul', {}, report.errors.map((error) => element('li', {}, `${error.file}: ${error.cause}`))));
    byId('limits').hidden = wording.remarks.length === 0;
    byId('limits').open = findings.length === 0;
    byId('remarks').append(...wording.remarks.map((remark) => element('li', {}, remark)));

    const columns = ['file', 'classes', 'errors', 'warnings', 'notes'];
    const inputRow = (input) => element(
        'tr', {},
        columns.map(
            (column) => element(
                'td', {},
                column === 'file' ? input.file + (input.complete ? '' : ' (incomplete)') : number(input[column]))));
    byId('each').hidden = !report.inputs;
    byId('inputs').append(
        element('thead', {}, element('tr', {}, columns.map((column) => element('th', {}, column)))),
        element('tbody', {}, (report.inputs ?? []).map(inputRow)));
}

function setUpControls() {
    for (const level of LEVELS) {
        const onclick = () => {
            if (!shownLevels.delete(level)) shownLevels.add(level);
            update();
        };
        byId('levels').append(
            element('button', {type: 'button', className: level, title: `Show or hide ${level}s`, onclick}));
    }
    const offer = (id, all, values) => {
        byId(id).append(new Option(all, ''));
        for (const value of [...new Set(values)].filter(Boolean).sort())
            byId(id).append(new Option(shortJar(value), value));
        byId(id).onchange = update;
    };
    offer('rule', 'All rules', findings.map((finding) => finding.rule));
    offer('jar', 'All jars', findings.flatMap((finding) => [jarOf(finding), ...finding.jars]));
    byId('search').oninput = update;
    byId('clear').onclick = () => setFilters('');
    byId('more').onclick = showMore;
    window.onhashchange = followLink;
}

showRun();
setUpControls();
followLink();
