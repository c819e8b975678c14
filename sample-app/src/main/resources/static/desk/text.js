import { element } from '../dom.js';

const ORDER_OR_AMOUNT = /\b([A-Z]-\d{1,9}|\d[\d,.]{0,12} EUR)\b/;

/** Splits a text into nodes, so that no line ends inside "A-17" or "12.50 EUR". */
export function unbroken(text) {
	return text.split(ORDER_OR_AMOUNT).map((part, index) => (index % 2) ? element('span', 'unbroken', part) : part);
}
