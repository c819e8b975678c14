// Problems and doubts are worded for a model. These functions word them for a person.

export const LABELS = {
	number: 'Number', supplier: 'Supplier', issued: 'Issued', currency: 'Currency', lines: 'Lines', total: 'Total',
	description: 'description', quantity: 'quantity', unit_price: 'unit price',
};

/** Names a place: "$.lines[1].unit_price" is "Line 2, unit price". */
export function label(path) {
	const [key, index, inner] = steps(path);
	if (key === 'lines' && index !== undefined) {
		return `Line ${Number(index) + 1}${inner ? `, ${nameOf(inner)}` : ''}`;
	}
	return key ? nameOf(key) : 'The reply';
}

/** Says what is wrong with a value, and names the value where the message does not. */
export function reason({ path, message }, invoice) {
	const words = message.replace(/ is not in the input.*$/s, ' is not in the text');
	const value = steps(path).reduce((part, step) => part?.[step], invoice);
	return (typeof value === 'string' && !/, got |is not in the text$/.test(words)) ? `${value}, but ${words}` : words;
}

function nameOf(key) {
	return Object.hasOwn(LABELS, key) ? LABELS[key] : key;
}

function steps(path) {
	return path.slice(1).match(/[^.[\]"]+/g) ?? [];
}
