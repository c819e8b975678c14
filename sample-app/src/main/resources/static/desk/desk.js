// Runs the customer's form, and keeps the screen up to date.

import { element, showStatus } from '../dom.js';
import { request } from '../server.js';
import { showBooks } from './books.js';
import { unbroken } from './text.js';

const SPEAKERS = { CUSTOMER: 'Customer', DESK: 'Desk', NOTE: 'From the books' };

const NO_CONNECTION = 'The sample does not answer. Check that it is running, and reload this page.';

const [lines, message, send, status, suggestions, clear] = ['lines', 'message', 'send', 'status', 'suggestions', 'clear']
	.map((id) => document.getElementById(id));

/** Counts the refreshes, so that a slow one cannot undo a later one. */
let refreshes = 0;

suggestions.addEventListener('click', ({ target }) => {
	if (target.matches('button')) {
		message.value = target.value;
		message.focus();
	}
});

message.addEventListener('keydown', (event) => {
	if (event.key === 'Enter' && !event.shiftKey && !event.isComposing) {
		event.preventDefault();
		message.form.requestSubmit();
	}
});

// The second click of a double click would find the message gone, and complain.
send.addEventListener('click', (event) => event.detail > 1 && event.preventDefault());

message.form.addEventListener('submit', async (event) => {
	event.preventDefault();
	const text = message.value.trim();
	if (send.ariaDisabled === 'true') {
		return;
	}
	if (!text) {
		showStatus(status, 'failed', 'Write a message first.');
		message.focus();
		return;
	}
	// It is not offered again after a failure, since its refund may have been paid by then.
	message.value = '';
	lines.append(lineOf({ speaker: 'CUSTOMER', text }));
	lines.scrollTop = lines.scrollHeight;
	await change('The desk is answering…', 'POST', { text });
});

clear.addEventListener('click', () => send.ariaDisabled !== 'true' && change('Clearing…', 'DELETE'));

// Someone may have decided in another window.
window.addEventListener('focus', refresh);

await refresh();

async function change(progress, method, body) {
	send.ariaDisabled = clear.ariaDisabled = 'true';
	showStatus(status, 'running', progress);
	const { ok, data } = await request(method, 'desk/conversation', body);
	if (await refresh()) {
		showStatus(status, ok ? '' : 'failed', ok ? '' : data.detail ?? NO_CONNECTION);
	}
	send.ariaDisabled = clear.ariaDisabled = 'false';
}

/** Returns whether the sample answered. */
async function refresh() {
	const turn = ++refreshes;
	const [conversation, books] = await Promise.all([request('GET', 'desk/conversation'), request('GET', 'desk/refunds')]);
	if (!conversation.ok || !books.ok) {
		showStatus(status, 'failed', NO_CONNECTION);
		return false;
	}
	if (turn === refreshes) {
		showLines(conversation.data);
		showBooks(books.data, refresh);
	}
	return true;
}

/** Leaves the lines that are on show, so that a screen reader speaks only the new ones. */
function showLines(all) {
	const shown = new Set([...lines.children].map((line) => line.id));
	const current = new Set(all.map(({ id }) => `line-${id}`));
	[...lines.children].filter((line) => !current.has(line.id)).forEach((line) => line.remove());
	for (const line of all.filter(({ id }) => !shown.has(`line-${id}`))) {
		lines.appendChild(lineOf(line)).id = `line-${line.id}`;
		lines.scrollTop = lines.scrollHeight;
	}
}

function lineOf({ speaker, text }) {
	return element('p', speaker.toLowerCase(), element('b', '', SPEAKERS[speaker]), ...unbroken(text));
}
