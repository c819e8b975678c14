// The fields of an invoice: their names, and how their values are shown and typed.

const PLAIN = new Intl.NumberFormat('en', { useGrouping: false, maximumFractionDigits: 20 });

export const FIELDS = {
	number: { label: 'Number', type: 'text' },
	supplier: { label: 'Supplier', type: 'text' },
	issued: { label: 'Date of issue', type: 'date' },
	due: { label: 'Due date', type: 'date', optional: true },
	currency: { label: 'Currency', type: 'currency' },
	description: { label: 'Description', type: 'text' },
	quantity: { label: 'Quantity', type: 'quantity' },
	unit_price: { label: 'Unit price', type: 'amount' },
	subtotal: { label: 'Subtotal', type: 'amount', optional: true },
	tax: { label: 'Tax', type: 'amount', optional: true },
	total: { label: 'Total', type: 'amount' },
};

/** Each `parse` gives what the server takes, or undefined for what it cannot be sure to understand. */
export const TYPES = {
	text: { noun: 'a text', parse: (typed) => typed.replace(/\s+/g, ' ') },
	date: { noun: 'a date', advice: 'Write year, month and day, such as 2025-05-09.', parse: parseDate },
	currency: { noun: 'a currency code', advice: 'Write the code of three letters, such as EUR.', parse: parseCurrency },
	quantity: { noun: 'a number', advice: 'Write it in digits, such as 1250, 1.5 or -2.', parse: parseNumber },
	amount: { noun: 'an amount', advice: 'Write it in digits, such as 1250.00.', parse: parseNumber },
};

/** Shows an amount with its currency's decimals, and never rounds it. */
export function format(key, written, currency) {
	// Java writes 0.0000001 as 1E-7.
	const value = (FIELDS[key].type !== 'text' && /^-?[\d.]+E[+-]\d+$/.test(written)) ? PLAIN.format(written) : written;
	if (FIELDS[key].type !== 'amount' || !/^-?\d+(\.\d+)?$/.test(value)) {
		return value ?? '';
	}
	const decimals = new Intl.NumberFormat('en', { style: 'currency', currency: currency ?? 'EUR' }).resolvedOptions().minimumFractionDigits;
	const [whole, fraction = ''] = value.split('.');
	return `${whole}.${fraction.replace(/0+$/, '').padEnd(decimals, '0')}`.replace(/\.$/, '');
}

function parseDate(typed) {
	const isDay = /^\d{4}-\d\d-\d\d$/.test(typed) && new Date(typed).toJSON()?.startsWith(typed);
	return isDay ? typed : undefined;
}

function parseCurrency(typed) {
	return Intl.supportedValuesOf('currency').find((code) => code === typed.toUpperCase());
}

/** Takes 1250.5, 1250,5, 1,250.50 and 1.250,50. It refuses 1,250, which may be either. */
function parseNumber(typed) {
	const written = typed.replace(/\s/g, '').replace('−', '-');
	const [, whole, fraction] = written.match(/^(-?\d+)(?:\.(\d+))?$/) ?? written.match(/^(-?\d+),(\d\d?)$/)
		?? written.match(/^(-?\d{1,3}(?:,\d{3})+)\.(\d+)$/) ?? written.match(/^(-?\d{1,3}(?:\.\d{3})+),(\d+)$/) ?? [];
	return whole && whole.replace(/[.,]/g, '') + (fraction ? `.${fraction}` : '');
}
