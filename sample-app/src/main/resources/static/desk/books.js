// Shows the refunds that wait, the payments and the orders, and sends the bookkeeper's decisions.

import { element } from '../dom.js';
import { request } from '../server.js';
import { unbroken } from './text.js';

const COLOURS = { SUCCEEDED: 'accepted', DENIED: 'stopped', EXPIRED: 'stopped' };

const NO_ANSWER = 'The decision may not have arrived. Check that the sample is running, and try again: nothing is paid twice.';

const TIME = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'short' });

const [waiting, count, unfinished, paid, nothingPaid, orders, template] =
	['waiting', 'waiting-count', 'unfinished', 'paid', 'nothing-paid', 'orders', 'refund']
		.map((id) => document.getElementById(id));

/** The card of the latest decision, which stays on show with its outcome. */
let decided = null;

export function showBooks(books, afterDecision) {
	showWaiting(books.waiting, afterDecision);
	unfinished.replaceChildren(...books.unfinished.map((refund) => unfinishedCardOf(refund, afterDecision)));
	nothingPaid.hidden = books.paid.length > 0;
	paid.hidden = books.paid.length === 0;
	paid.tBodies[0].replaceChildren(...books.paid.map(({ at, order, amount }) => element('tr', '',
		element('td', '', TIME.format(new Date(at))), element('td', 'order', order), element('td', 'amount', amount))));
	orders.tBodies[0].replaceChildren(...books.orders.map(({ order, goods, total, left }) => element('tr', '',
		element('td', '', order, element('small', '', goods)), element('td', 'amount', total), element('td', 'amount', left))));
}

/** Keeps each card that still waits, with what was typed into it, and the one that has the keyboard's focus. */
function showWaiting(refunds, afterDecision) {
	const ids = new Set(refunds.map(({ id }) => id));
	[...waiting.children]
		.filter((card) => !ids.has(card.id) && card !== decided && !card.contains(document.activeElement))
		.forEach((card) => card.remove());
	waiting.append(...refunds.filter(({ id }) => !document.getElementById(id)).map((refund) => cardOf(refund, afterDecision)));
	const summary = ['No refund waits.', '1 refund waits.'][refunds.length] ?? `${refunds.length} refunds wait.`;
	if (count.textContent !== summary) {
		count.textContent = summary;
	}
}

/** A crash cut this payment off, so the bookkeeper looks under Paid and says how it ended. */
function unfinishedCardOf({ id, text }, afterDecision) {
	const buttons = [['It was paid', true], ['It was not paid', false]].map(([label, wasPaid]) => {
		const button = element('button', wasPaid ? 'was-paid' : 'was-not-paid', label);
		button.addEventListener('click', async (event) => {
			if (event.detail <= 1) {
				await request('POST', `desk/refunds/${id}/settlement`, { paid: wasPaid });
				await afterDecision();
			}
		});
		return button;
	});
	return element('article', 'card failed', element('p', '', ...unbroken(text)), element('div', 'settlement', ...buttons));
}

function cardOf({ id, refund, reason }, afterDecision) {
	const card = template.content.firstElementChild.cloneNode(true);
	const [title, why, form, input, status] = ['h3', '.reason', 'form', 'input', '.status'].map((part) => card.querySelector(part));
	card.id = id;
	card.ariaLabel = refund;
	title.append(...unbroken(refund));
	why.append(...unbroken(reason));

	// A decision shortens its card, which can move the next one under the second click of a double click.
	form.addEventListener('click', (event) => event.detail > 1 && event.preventDefault(), { capture: true });
	card.querySelector('.approve').addEventListener('click', (event) => event.defaultPrevented || decide('approval'));
	form.addEventListener('submit', (event) => {
		event.preventDefault();
		if (input.value.trim()) {
			decide('denial', { reason: input.value });
		}
		else {
			status.textContent = 'Give the customer a reason first.';
			input.focus();
		}
	});

	/** The focus rests on the outcome, where a second Enter decides nothing. */
	async function decide(decision, body) {
		decided = card;
		status.textContent = 'Sending your decision…';
		status.focus();
		form.hidden = true;
		const { data } = await request('POST', `desk/refunds/${id}/${decision}`, body);
		status.replaceChildren(...unbroken(data.detail ?? NO_ANSWER));
		if (data.state) {
			card.className = `card ${COLOURS[data.state] ?? 'failed'}`;
			why.hidden = true;
		}
		else {
			form.hidden = false;
		}
		await afterDecision();
	}

	return card;
}
