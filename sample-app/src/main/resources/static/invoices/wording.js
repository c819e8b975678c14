// Says in a bookkeeper's words what the starter found. Its problems are worded for a model.

import { FIELDS, TYPES, format } from './fields.js';

const ABOUT_THE_REPLY = {
	SYNTAX: 'The reply was garbled.',
	TRUNCATED: 'The reply was cut off before the invoice ended.',
	CONTENT_FILTERED: 'The model’s provider blocked the reply.',
	LIMIT_EXCEEDED: 'The reply, or a value in it, was far too long.',
	AMBIGUOUS: 'The reply had more than one invoice in it.',
};

const ABOUT_A_FIELD = {
	MISSING_PROPERTY: 'it was left out',
	NULL_VALUE: 'it was left empty',
	// Each constraint of Invoice forbids an empty value.
	CONSTRAINT: 'it was left empty',
	UNKNOWN_PROPERTY: 'an invoice has no such field',
	DUPLICATE_KEY: 'it was given twice',
};

/** Names a place: "$.lines[1].unit_price" is "Line 2, unit price". */
export function label(path) {
	const [key, index, inner] = steps(path);
	if (key === 'lines') {
		return (index === undefined) ? 'Lines' : `Line ${Number(index) + 1}${inner ? `, ${nameOf(inner).toLowerCase()}` : ''}`;
	}
	return key ? nameOf(key) : 'The whole invoice';
}

/** Says why a reply was rejected, in the model's own words where it gave no invoice. */
export function rejection({ reply, problems }) {
	if (problems.some(({ kind }) => kind === 'NO_JSON')) {
		const words = reply.replace(/<think>.*?(<\/think>|$)/gs, '').trim();
		return words ? `The model gave no invoice. It said: “${words.slice(0, 400)}${(words.length > 400) ? '…' : ''}”` : 'The model said nothing.';
	}
	return [...new Set(problems.map((each) => ABOUT_THE_REPLY[each.kind] ?? `${label(each.path)}: ${problem(each)}.`))].join(' ');
}

export function problem({ path, kind, message }) {
	const key = steps(path).at(-1);
	const type = Object.hasOwn(FIELDS, key) ? TYPES[FIELDS[key].type] : null;
	if (isNotFound({ message })) {
		return `${curl(message.slice(0, message.lastIndexOf(' is not in the input')))} is not in the text`;
	}
	if (kind === 'WRONG_TYPE' && type) {
		return `${curl(message.match(/, got (".*")/s)?.[1] ?? 'it')} is not ${type.noun}`;
	}
	return ABOUT_A_FIELD[kind] ?? 'it could not be used';
}

export function isNotFound({ message }) {
	return message.includes(' is not in the input');
}

/** A doubt is worded for a person already. A sum can be wrong merely because of other doubted values. */
export function doubt({ message }, doubts) {
	const guessed = doubts.filter(({ path, kind }) => kind === 'CONSTRAINT' && /\.(quantity|unit_price)$/.test(path));
	const cause = (message.startsWith('the lines add up') && guessed.length)
		? ` That sum rests on ${count(guessed.length, 'value')} that the model may have guessed, so check the lines first.` : '';
	return `${curl(message)}.${cause}`;
}

/** Names the words before a passage, which often tell a due date from a date of issue, or a subtotal from a total. */
export function found(path, text, start) {
	const before = text.slice(Math.max(0, start - 80), start).replace(/[ \t]+$/, '').split(/[\n\t]| {2}|[.,;] |\d/).at(-1);
	const words = before.trim().split(' ').slice(-3).join(' ');
	return (!path.includes('[') && /\p{L}/u.test(words)) ? `Found after “${words}”` : 'Found in the text';
}

export function confidence(probability) {
	return `${Math.floor(probability * 100)}% sure`;
}

export function summary({ number, supplier, currency, total }) {
	return `${number}, ${supplier}, ${currency}\u00a0${format('total', total, currency)}`;
}

export function count(number, noun) {
	return `${number} ${noun}${(number === 1) ? '' : 's'}`;
}

function curl(words) {
	return words.replace(/"([^"]*)"/g, '“$1”');
}

function nameOf(key) {
	return Object.hasOwn(FIELDS, key) ? FIELDS[key].label : `“${key}”`;
}

function steps(path) {
	return path.slice(1).match(/[^.[\]"]+/g) ?? [];
}
