// Lists the saved reviews. A wrong one would mislead later readings, so each can be deleted.

import { element } from '../dom.js';
import { request } from '../server.js';
import { count, summary } from './wording.js';

const [title, status, list] = ['#saved-title', '#saved-status', '#saved ul'].map((selector) => document.querySelector(selector));

export async function showSavedReviews() {
	const { ok, data } = await request('GET', 'invoices/reviews');
	if (!ok) {
		status.textContent = 'They could not be loaded. Check that the sample is running.';
		return;
	}
	status.textContent = data.length
		? `${count(data.length, 'review')}. A reading gets the nearest as examples, but never the review of its own text.` : 'None yet.';
	list.replaceChildren(...data.toReversed().map(createItem));
}

function createItem({ id, invoice }) {
	const button = Object.assign(element('button', '', 'Delete'), { ariaLabel: `Delete ${invoice.number}` });
	button.addEventListener('click', async () => {
		if (confirm(`Delete the review of ${invoice.number}?`)) {
			await request('DELETE', `invoices/reviews/${id}`);
			await showSavedReviews();
			title.focus();
		}
	});
	return element('li', '', element('span', '', summary(invoice)), button);
}
