// The invoice as a form that a person can correct.

import { element } from '../dom.js';
import { FIELDS, TYPES, format } from './fields.js';

const [head, lines, sums, add] = ['head', 'lines', 'sums', 'add-line'].map((id) => document.getElementById(id));

let lastId = 0;

head.append(...['number', 'supplier', 'issued', 'due', 'currency'].map(createField));
sums.append(...['subtotal', 'tax', 'total'].map(createField));
add.addEventListener('click', () => {
	lines.append(createLine());
	linesChanged();
	lines.lastChild.querySelector('textarea').focus();
});

/** Returns each field, with its path as the starter writes it, such as "$.lines[1].quantity". */
export function fields() {
	const within = (parent, prefix) => [...parent.querySelectorAll('.field')].map((node) =>
		({ node, key: node.dataset.key, path: `${prefix}.${node.dataset.key}`, input: node.querySelector('[id]') }));
	return [...within(head, '$'), ...[...lines.children].flatMap((line, index) => within(line, `$.lines[${index}]`)), ...within(sums, '$')];
}

export function show(invoice, editable) {
	const count = invoice.lines?.length ?? 0;
	[...lines.children].slice(count).forEach((line) => line.remove());
	lines.append(...Array.from({ length: count - lines.childElementCount }, createLine));
	numberLines();
	for (const { key, path, input } of fields()) {
		input.value = format(key, ownerOf(invoice, path)?.[key], invoice.currency);
		input.readOnly = !editable;
	}
}

/** Returns the invoice as it was typed, and advice by path for each value that cannot be taken. */
export function read() {
	const invoice = { lines: Array.from(lines.children, () => ({})) };
	const mistakes = new Map(invoice.lines.length ? [] : [['$.lines', 'Add at least one line.']]);
	for (const { key, path, input } of fields()) {
		const typed = input.value.trim();
		const type = TYPES[FIELDS[key].type];
		const value = typed ? type.parse(typed) : null;
		if (value === undefined || (value === null && !FIELDS[key].optional)) {
			mistakes.set(path, type.advice ?? 'Fill this in.');
		}
		ownerOf(invoice, path)[key] = value;
	}
	return { invoice, mistakes };
}

/** Writes under a field what is known of its value. */
export function annotate({ node, key, input }, state, finding, confidence = '') {
	node.className = `field ${FIELDS[key].type} ${state}`;
	input.ariaInvalid = String(state === 'failed');
	node.querySelector('.finding').textContent = finding;
	node.querySelector('.confidence').textContent = confidence;
}

function ownerOf(invoice, path) {
	const index = path.match(/\[(\d+)]/)?.[1];
	return index ? invoice.lines[index] : invoice;
}

function createField(key) {
	const { label, type } = FIELDS[key];
	const id = `field-${++lastId}`;
	// A textarea wraps a long name, which an input would cut off.
	const input = Object.assign(element((type === 'text') ? 'textarea' : 'input', ''), { id, rows: 1, spellcheck: false, autocomplete: 'off' });
	const note = Object.assign(element('p', 'note', element('span', 'finding'), element('span', 'confidence')), { id: `${id}-note` });
	input.setAttribute('aria-describedby', note.id);
	const node = element('div', `field ${type}`, Object.assign(element('label', '', label), { htmlFor: id }), input, note);
	node.dataset.key = key;
	return node;
}

function createLine() {
	const remove = element('button', 'editing', 'Remove line');
	const line = element('fieldset', 'fields', element('legend', ''), ...['description', 'quantity', 'unit_price'].map(createField), remove);
	remove.addEventListener('click', () => {
		line.remove();
		linesChanged();
		add.focus();
	});
	return line;
}

function linesChanged() {
	numberLines();
	lines.dispatchEvent(new Event('input', { bubbles: true }));
}

function numberLines() {
	lines.querySelectorAll('legend').forEach((legend, index) => legend.textContent = `Line ${index + 1}`);
}
