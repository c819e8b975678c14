// Asks for a reading, and follows its attempts until there is an invoice to review.

import { element, showStatus } from '../dom.js';
import * as review from './review.js';
import { showSavedReviews } from './saved.js';
import { events, request } from '../server.js';
import * as words from './wording.js';

const [text, sample, scripted, read, stop, byHand, status, outcome, attempts] =
	['text', 'sample', 'scripted', 'read', 'stop', 'by-hand', 'status', 'outcome', 'attempts'].map((id) => document.getElementById(id));

/** Aborts the reading in flight, where there is one. */
let running = null;

/** The text that the outcome on the screen belongs to. */
let judged = null;

text.form.addEventListener('submit', (event) => {
	event.preventDefault();
	if (!running && (!review.hasUnsavedCorrections() || confirm('Drop the corrections that you have not saved?'))) {
		readInvoice();
	}
});

// The page scrolls as a reading starts, which can move Stop under the second click of a double click.
stop.addEventListener('click', (event) => event.detail < 2 && running?.abort());

byHand.addEventListener('click', () => {
	announce('', '');
	review.open(judged);
	review.showBlankForm();
});

text.addEventListener('input', followText);

// What the status says of the model's reading no longer holds once a person has changed it.
document.getElementById('invoice').addEventListener('input', () => announce('stopped', 'On show: your corrected version.'));

// After Back, a browser puts the old text into the form again, and fires no input event.
window.addEventListener('pageshow', () => setTimeout(followText));

sample.addEventListener('change', () => {
	if (!text.value.trim() || isSample(text.value) || confirm('Replace your text with this sample?')) {
		text.value = sample.value;
	}
	followText();
});

showSavedReviews();
showSamples();

async function showSamples() {
	const { ok, data } = await request('GET', 'invoices/samples');
	if (!ok) {
		return announce('failed', 'The sample invoices could not be loaded.');
	}
	sample.append(...data.invoices.map((invoice) => new Option(invoice.name, invoice.text)));
	scripted.hidden = !data.scripted;
	text.value ||= data.invoices.at(-1).text;
	followText();
}

function isSample(candidate) {
	return [...sample.options].some((option) => option.value === candidate);
}

/** Keeps the list of samples and the outcome true to the text. Unsaved corrections stay, beside their own text. */
function followText() {
	sample.value = isSample(text.value) ? text.value : '';
	if (judged !== null && judged !== text.value) {
		judged = null;
		running?.abort();
		attempts.replaceChildren();
		announce('', '');
		if (!review.hasUnsavedCorrections()) {
			review.close();
		}
	}
}

async function readInvoice() {
	setRunning(new AbortController());
	judged = text.value;
	attempts.replaceChildren();
	review.open(judged);
	review.showPreview({}, 1);
	announce('running', 'Asking the model…');
	outcome.scrollIntoView();
	try {
		const response = await fetch('invoices/readings', { method: 'POST', body: judged, signal: running.signal });
		await (response.ok ? follow(response.body) : refuse(await response.json()));
	}
	catch {
		if (!running.signal.aborted) {
			endWithout('failed', 'The connection to the sample was lost. Check that it is running, and try again.');
		}
		else if (judged !== null) {
			endWithout('stopped', 'Stopped.');
		}
	}
	finally {
		setRunning(null);
	}
}

async function follow(stream) {
	const rejected = [];
	let attempt = 1;
	for await (const { name, data } of events(stream)) {
		switch (name) {
			case 'preview':
				review.showPreview(data, attempt);
				break;
			case 'rejected':
				rejected.push(data);
				attempts.append(element('li', 'failed', element('strong', '', `Attempt ${attempt} was rejected. `), words.rejection(data)));
				break;
			case 'retry':
				attempt = rejected.length + 1;
				review.showPreview({}, attempt);
				announce('running', `Asking the model again: attempt ${attempt}…`);
				break;
			case 'read':
				return finish(data, (attempt > rejected.length) ? `Attempt ${attempt}` : nameBestOf(rejected, data.checked.doubts));
			case 'failed':
				endWithout('failed', data.detail);
				byHand.hidden = false;
				return;
		}
	}
	throw new Error('The stream ended early');
}

/** Where each attempt was rejected, the starter gives the best one, whose problems are then its doubts. */
function nameBestOf(rejected, doubts) {
	const isDoubted = (problem) => words.isNotFound(problem) && doubts.some(({ path, kind }) => path === problem.path && kind === problem.kind);
	const index = rejected.findIndex(({ problems }) => problems.every(isDoubted));
	return (index < 0) ? `The best of ${rejected.length} attempts` : `Attempt ${index + 1}, the best of ${rejected.length}`;
}

function finish(reading, heading) {
	review.showReading(reading, heading);
	const doubted = [...new Set(reading.checked.doubts.map(({ path }) => words.label(path)))];
	announce(doubted.length ? 'doubtful' : 'stopped', `On show: ${heading.toLowerCase()}. `
		+ (doubted.length ? `Check these first: ${doubted.join('; ')}.` : 'No check doubts it. Compare it with the text before you save.'));
}

function refuse({ detail }) {
	endWithout('failed', detail ?? 'The sample could not start the reading. Try again.');
}

/** Ends without an invoice. What the last attempt showed was never checked, so it goes. */
function endWithout(state, message) {
	review.close();
	announce(state, message);
}

function setRunning(controller) {
	// A hidden button would drop the keyboard's focus.
	if (controller === null && document.activeElement === stop) {
		(running.signal.aborted ? read : status).focus();
	}
	running = controller;
	read.ariaDisabled = String(controller !== null);
	stop.hidden = controller === null;
}

function announce(state, message) {
	showStatus(status, state, message);
	byHand.hidden = true;
}
