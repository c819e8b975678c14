// Shows an invoice beside its text. Whatever comes from a model is set as text, and never as markup.

import { LABELS, label, reason } from './wording.js';

const [review, source, passage, card, verdict, reasons, reply, values, attempts] =
	['review', 'document', 'passage', 'invoice', 'verdict', 'reasons', 'reply', 'values', 'attempts']
		.map((id) => document.getElementById(id));

/** The text that is being read, and the latest values of the current attempt. */
let text = '';
let invoice = {};

export function open(newText) {
	text = newText;
	source.textContent = text;
	passage.textContent = '';
	attempts.replaceChildren();
	beginAttempt();
	review.hidden = false;
}

export function close() {
	review.hidden = true;
}

export function showPreview(preview) {
	// In a preview, a quantity that has not come yet is zero.
	showValues(preview, (path, value) => element('span', 'value', (value === '0') ? '' : value ?? ''));
}

/** Moves the current attempt to the list of rejected ones, and returns its number. */
export function reject(problems) {
	const number = attempts.childElementCount + 1;
	attempts.append(element('section', 'failed', element('h2', '', `Attempt ${number} was rejected`),
		element('ul', '', ...problems.map(explain))));
	beginAttempt();
	return number;
}

export function showChecked({ value, doubts, evidence }) {
	showValues(value, (path, shown) => {
		const own = doubts.filter((doubt) => doubt.path === path);
		const button = element('button', own.length ? 'value doubted' : 'value', shown ?? '');
		button.dataset.path = path;
		button.ariaPressed = 'false';
		button.addEventListener('click', () => choose(button, evidence.find((found) => found.path === path), own));
		return button;
	});
	judge(doubts.length ? 'doubtful' : 'accepted', doubts.length ? 'Needs review' : 'Accepted', doubts);
	passage.textContent = 'Choose a value to see where it came from.';
}

/** Ends without an invoice. What the last attempt showed was never checked, so it goes. */
export function showFailure(state, word, problems = [], lastReply = '') {
	judge(state, word, problems);
	values.hidden = true;
	reply.hidden = !lastReply;
	reply.querySelector('pre').textContent = lastReply;
}

function beginAttempt() {
	showPreview({});
	judge('running', 'Unchecked preview', []);
	values.hidden = false;
	reply.hidden = true;
}

function judge(state, word, problems) {
	card.className = state;
	verdict.textContent = word;
	reasons.replaceChildren(...problems.map(explain));
}

function explain(problem) {
	return element('li', '', element('strong', '', `${label(problem.path)}: `), reason(problem, invoice));
}

/** Lays the invoice out. `render` makes the element of one value from its path. */
function showValues(newInvoice, render) {
	invoice = newInvoice;
	values.querySelector('dl').replaceChildren(...['number', 'supplier', 'issued', 'currency']
		.flatMap((key) => [element('dt', '', LABELS[key]), element('dd', '', render(`$.${key}`, invoice[key]))]));
	values.querySelector('tbody').replaceChildren(...(invoice.lines ?? []).map((line, index) =>
		element('tr', '', ...['description', 'quantity', 'unit_price']
			.map((key) => element('td', '', render(`$.lines[${index}].${key}`, line?.[key]))))));
	const heading = Object.assign(element('th', '', LABELS.total), { scope: 'row', colSpan: 2 });
	values.querySelector('tfoot').replaceChildren(element('tr', '', heading, element('td', '', render('$.total', invoice.total))));
}

function choose(button, found, doubts) {
	values.querySelectorAll('button').forEach((other) => other.ariaPressed = String(other === button));
	source.textContent = text;
	if (found) {
		const mark = element('mark', '', text.slice(found.start, found.end));
		source.replaceChildren(text.slice(0, found.start), mark, text.slice(found.end));
		source.scrollTop = mark.offsetTop - source.clientHeight / 2;
	}
	const words = doubts.map((doubt) => reason(doubt, invoice)).join('; ')
		|| (found ? 'marked in the text' : 'not looked up in the text');
	passage.textContent = `${label(button.dataset.path)}: ${words}.`;
}

function element(name, className, ...children) {
	const node = document.createElement(name);
	node.className = className;
	node.append(...children);
	return node;
}
