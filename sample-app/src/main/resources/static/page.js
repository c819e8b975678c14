// Runs the form, and passes the events of a call on to the review screen.

import { events } from './events.js';
import * as review from './review.js';

const [text, example, read, stop, status, outcome] = ['text', 'example', 'read', 'stop', 'status', 'outcome']
	.map((id) => document.getElementById(id));

/** Aborts the call in flight, where there is one. */
let running = null;

/** The text that the screen's verdict belongs to. */
let judged = null;

text.form.addEventListener('submit', (event) => {
	event.preventDefault();
	if (!running) {
		readInvoice();
	}
});

// The page scrolls as a call starts, which can move Stop under the second click of a double click.
stop.addEventListener('click', (event) => event.detail < 2 && running?.abort());

text.addEventListener('input', followText);

// After Back, a browser puts the old text into the form again, and fires no input event.
window.addEventListener('pageshow', () => setTimeout(followText));

example.addEventListener('change', () => {
	if (!text.value.trim() || isExample(text.value) || confirm('Replace your text with this example?')) {
		text.value = example.value;
	}
	followText();
});

try {
	const examples = await (await fetch('invoices/examples')).json();
	example.append(...examples.map(({ name, text }) => new Option(name.toUpperCase(), text)));
	text.value ||= examples.at(-1).text;
	followText();
}
catch {
	announce('failed', 'The examples could not be loaded.');
}

function isExample(candidate) {
	return [...example.options].some((option) => option.value === candidate);
}

/** Keeps the list of examples and the verdict true to the text in the form. */
function followText() {
	example.value = isExample(text.value) ? text.value : '';
	if (judged !== null && judged !== text.value) {
		judged = null;
		running?.abort();
		review.close();
		announce('', '');
	}
}

async function readInvoice() {
	setRunning(new AbortController());
	judged = text.value;
	review.open(judged);
	announce('running', 'Asking the model…');
	outcome.scrollIntoView();
	try {
		await follow(await fetch('invoices/previews', { method: 'POST', body: judged, signal: running.signal }));
	}
	catch {
		if (!running.signal.aborted) {
			fail({ detail: 'The connection to the sample failed' });
		}
		else if (judged !== null) {
			review.showFailure('stopped', 'Stopped');
			announce('stopped', 'Stopped.');
		}
	}
	finally {
		setRunning(null);
	}
}

async function follow(response) {
	if (!response.ok) {
		return fail({ detail: `The sample answered with HTTP status ${response.status}` });
	}
	for await (const { name, data } of events(response.body)) {
		switch (name) {
			case 'preview': review.showPreview(data.value); break;
			case 'rejected': announce('running', `Attempt ${review.reject(data)} was rejected. Asking again…`); break;
			case 'review': return finish(data);
			case 'failed': return fail(data);
		}
	}
	fail({ detail: 'The stream ended early' });
}

function finish(checked) {
	review.showChecked(checked);
	const count = new Set(checked.doubts.map((doubt) => doubt.path)).size;
	announce(count ? 'doubtful' : 'accepted',
		count ? `${count} ${(count === 1) ? 'value needs' : 'values need'} your eye.` : 'The invoice passed every check.');
}

function fail({ detail, problems, reply }) {
	review.showFailure('failed', problems ? 'Rejected' : 'Failed', problems, reply);
	// The detail of a rejection is written for a developer, and its problems say the same.
	announce('failed', `No invoice. ${problems ? `The last reply was rejected: ${problems[0].message}` : detail}.`);
}

function setRunning(controller) {
	running = controller;
	read.ariaDisabled = String(controller !== null);
	stop.hidden = controller === null;
}

function announce(state, message) {
	status.className = state;
	status.textContent = message;
}
