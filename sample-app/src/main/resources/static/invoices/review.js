// Shows an invoice beside its text, checks a person's corrections, and saves them.

import { element, showStatus } from '../dom.js';
import * as form from './form.js';
import { showSavedReviews } from './saved.js';
import { request } from '../server.js';
import * as words from './wording.js';

const TYPING_PAUSE_MS = 400;

const [review, source, card, title, verdict, basis, general, save, status] =
	['review', 'document', 'invoice', 'invoice-title', 'verdict', 'basis', 'general', 'save', 'review-status']
		.map((id) => document.getElementById(id));

let text = '';
let evidence = [];
let unsaved = false;
let timer;

/** Counts the changes to the form, so that a late answer about older values is passed over. */
let version = 0;

/** By a field's element, what only the reading knows of its value. That holds until the value is changed. */
let fromTheModel = new Map();

/** The reading's doubts that belong to no field. */
let generalDoubts = [];

card.addEventListener('focusin', markPassage);
card.addEventListener('input', () => {
	unsaved = true;
	showStatus(status, 'running', 'Checking…');
	supersede();
	timer = setTimeout(() => send('invoices/checks'), TYPING_PAUSE_MS);
});
save.addEventListener('click', saveReview);
window.addEventListener('beforeunload', (event) => unsaved && event.preventDefault());

export function hasUnsavedCorrections() {
	return unsaved;
}

export function open(newText) {
	close();
	text = newText;
	evidence = [];
	fromTheModel = new Map();
	generalDoubts = [];
	source.textContent = text;
	basis.textContent = '';
	general.replaceChildren();
	showStatus(status, '', '');
	review.hidden = false;
}

export function close() {
	supersede();
	unsaved = false;
	review.hidden = true;
}

export function showPreview(invoice, attempt) {
	show(invoice, `Attempt ${attempt}`, false);
	form.fields().forEach((field) => form.annotate(field, '', 'Not looked up yet'));
	judge('running', 'Unchecked preview');
}

export function showReading({ checked, examples }, heading) {
	const { value, doubts, confidence } = checked;
	show(value, heading, true);
	for (const { node, path, input } of form.fields()) {
		// A check of the value alone cannot know that the model was unsure, or withdrew a guess.
		const lasting = doubts.filter((doubt) => doubt.path === path && (doubt.kind === 'LOW_CONFIDENCE' || !input.value));
		fromTheModel.set(node, { value: input.value, confidence: confidence[path], doubts: lasting });
	}
	generalDoubts = doubts.filter(({ path }) => !form.fields().some((field) => field.path === path));
	basis.textContent = (examples.length ? `Examples given: ${examples.map(({ truth }) => words.summary(truth)).join('; ')}.` : 'Examples given: none.')
		+ (confidence.$ ? ` The model was ${words.confidence(confidence.$)} of the whole invoice.` : '');
	showFindings({ evidence: checked.evidence, doubts: doubts.filter((doubt) => !isRemembered(doubt)) });
}

export function showBlankForm() {
	show({ lines: [{}] }, 'Your own reading', true);
	form.fields().forEach((field) => form.annotate(field, '', 'Not looked up yet'));
	judge('stopped', 'Unchecked');
	title.focus();
}

function isRemembered(doubt) {
	return generalDoubts.includes(doubt) || [...fromTheModel.values()].some(({ doubts }) => doubts.includes(doubt));
}

function show(invoice, heading, editable) {
	title.textContent = heading;
	card.ariaBusy = String(!editable);
	form.show(invoice, editable);
}

function supersede() {
	clearTimeout(timer);
	return ++version;
}

async function saveReview() {
	const saving = supersede();
	const outcome = await send('invoices/reviews');
	if (outcome && saving === version) {
		unsaved = false;
		showStatus(status, 'accepted', `Saved${outcome.doubted ? `, with ${words.count(outcome.doubted, 'doubt')} that you let stand` : ''}. Later readings can get it as an example.`);
	}
	else if (saving === version) {
		status.prepend('Not saved. ');
		card.querySelector('[aria-invalid=true]')?.focus();
	}
	await showSavedReviews();
}

/** Has the server check or save the form, and shows what it found. The result is null unless it took the values. */
async function send(route) {
	const sent = version;
	const { invoice, mistakes } = form.read();
	if (mistakes.size) {
		return showMistakes(mistakes);
	}
	const { ok, data } = await request('POST', route, { text, invoice });
	if (sent !== version) {
		return null;
	}
	if (data.problems) {
		return showMistakes(new Map(data.problems.map((problem) => [problem.path, `Correct this: ${words.problem(problem)}.`])));
	}
	if (!ok) {
		showMistakes(new Map());
		showStatus(status, 'failed', data.status ? 'The sample cannot take these values. Check the currency and the amounts.'
			: 'The sample cannot be reached. Your values are still here, so start it and try again.');
		return null;
	}
	const doubted = showFindings(data);
	showStatus(status, doubted ? 'doubtful' : 'stopped', `Checked against the text: ${doubted ? words.count(doubted, 'doubt') : 'no doubts'}.`);
	return { doubted };
}

/** Says of each value whether it was found, doubted or not looked up, and returns how many places are doubted. */
function showFindings(checked) {
	evidence = checked.evidence;
	let doubted = generalDoubts.length;
	for (const field of form.fields()) {
		const remembered = fromTheModel.get(field.node);
		const unchanged = (remembered?.value === field.input.value) ? remembered : { doubts: [] };
		const doubts = [...checked.doubts.filter(({ path }) => path === field.path), ...unchanged.doubts];
		const reasons = doubts.map((doubt) => words.doubt(doubt, checked.doubts)).join(' Also, ');
		form.annotate(field, reasons && 'doubtful', reasons ? `Doubted: ${reasons}` : lookUp(field),
			unchanged.confidence ? `Model: ${words.confidence(unchanged.confidence)}` : '');
		doubted += reasons ? 1 : 0;
	}
	showGeneral(generalDoubts.map((doubt) => [doubt.path, words.doubt(doubt, [])]));
	judge(doubted ? 'doubtful' : 'stopped', doubted ? words.count(doubted, 'doubt') : 'No doubts');
	markPassage();
	return doubted;
}

function lookUp({ key, path, input }) {
	const passage = evidence.find((each) => each.path === path);
	if (passage) {
		return words.found(path, text, passage.start);
	}
	// CurrencyRule doubts a currency that the text does not name, but a rule gives no passage.
	return (key === 'currency') ? 'Found in the text' : input.value.trim() ? 'Not looked up' : 'Empty, so not looked up';
}

function showMistakes(mistakes) {
	evidence = [];
	const fields = form.fields();
	fields.forEach((field) => form.annotate(field, mistakes.has(field.path) ? 'failed' : '', mistakes.get(field.path) ?? 'Not looked up yet'));
	showGeneral([...mistakes].filter(([path]) => !fields.some((field) => field.path === path)));
	judge('failed', 'Unchecked');
	showStatus(status, 'failed', `To correct: ${[...mistakes.keys()].map(words.label).join('; ')}.`);
	markPassage();
	return null;
}

function showGeneral(remarks) {
	general.replaceChildren(...remarks.map(([path, remark]) => element('li', '', `${words.label(path)}: ${remark}`)));
}

/** Marks where the value that has the focus stands in the text. */
function markPassage() {
	const path = form.fields().find(({ input }) => input === document.activeElement)?.path;
	const passage = evidence.find((each) => each.path === path);
	source.textContent = text;
	if (passage) {
		const mark = element('mark', '', text.slice(passage.start, passage.end));
		source.replaceChildren(text.slice(0, passage.start), mark, text.slice(passage.end));
		source.scrollTop = mark.offsetTop - source.clientHeight / 2;
	}
}

function judge(state, word) {
	card.className = `card ${state}`;
	verdict.textContent = word;
}
