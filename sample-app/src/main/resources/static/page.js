// Whatever comes from a model is set as text, and never as markup.

const [text, example, button, status, attempts, template] = ['text', 'example', 'read', 'status', 'attempts', 'attempt']
	.map((id) => document.getElementById(id));

/** Aborts the call in flight, where there is one. */
let running = null;

text.form.addEventListener('submit', (event) => {
	event.preventDefault();
	if (running) {
		running.abort();
	}
	else {
		read();
	}
});

// An empty text must not keep the same button from stopping a call.
button.addEventListener('click', () => button.formNoValidate = running !== null);

example.addEventListener('change', () => text.value = example.value);

try {
	const examples = await (await fetch('invoices/examples')).json();
	example.append(...examples.map(({ name, text }) => new Option(name.toUpperCase(), text)));
	example.selectedIndex = examples.length - 1;
	text.value ||= example.value;
}
catch {
	announce('failed', 'The examples could not be loaded.');
}

async function read() {
	running = new AbortController();
	button.textContent = 'Stop';
	attempts.replaceChildren();
	announce('running', 'Asking the model…');
	beginAttempt();
	try {
		const response = await fetch('invoices/previews', { method: 'POST', body: text.value, signal: running.signal });
		if (!response.ok) {
			return fail({ detail: `The sample answered with HTTP status ${response.status}` });
		}
		for await (const { name, data } of events(response.body)) {
			switch (name) {
				case 'preview': show(data); break;
				case 'rejected': retry(data); break;
				case 'invoice': return accept(data);
				case 'failed': return fail(data);
			}
		}
		fail({ detail: 'The stream ended early' });
	}
	catch {
		if (running.signal.aborted) {
			judge('stopped', 'Stopped, unchecked');
			announce('stopped', 'Stopped.');
		}
		else {
			fail({ detail: 'The connection to the sample failed' });
		}
	}
	finally {
		running = null;
		button.textContent = 'Read invoice';
	}
}

/** Reads server-sent events. EventSource cannot post, and would start the call again on an error. */
async function* events(body) {
	const reader = body.pipeThrough(new TextDecoderStream()).getReader();
	let rest = '';
	for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
		const blocks = (rest + chunk.value).split('\n\n');
		rest = blocks.pop();
		for (const block of blocks) {
			const [, name, json] = block.match(/^event:(\w+)\ndata:(.*)$/s) ?? [];
			if (name) {
				yield { name, data: JSON.parse(json, keepDigits) };
			}
		}
	}
}

/** An amount keeps its digits, which a JavaScript number may not. */
function keepDigits(key, value, context) {
	return (typeof value === 'number') ? context?.source ?? String(value) : value;
}

function retry(problems) {
	judge('failed', 'Rejected', problems);
	announce('running', `Attempt ${attempts.childElementCount} was rejected. Asking again…`);
	beginAttempt();
}

function accept(invoice) {
	show(invoice);
	judge('accepted', 'Accepted');
	announce('accepted', `Attempt ${attempts.childElementCount} passed every check.`);
}

function fail({ detail, problems }) {
	judge('failed', problems ? 'Rejected' : 'Failed', problems);
	announce('failed', `No invoice. ${problems ? 'Every attempt was rejected' : detail}.`);
}

function beginAttempt() {
	attempts.append(template.content.cloneNode(true));
	part('h2').textContent = `Attempt ${attempts.childElementCount}`;
	judge('running', 'Unchecked preview');
}

function show(invoice) {
	for (const field of attempts.lastElementChild.querySelectorAll('[data-key]')) {
		field.textContent = invoice[field.dataset.key] ?? '';
	}
	part('tbody').replaceChildren(...(invoice.lines ?? []).filter(Boolean).map((line) => {
		// In a preview, a quantity that has not come yet is zero.
		const cells = [line.description, (line.quantity === '0') ? '' : line.quantity, line.unit_price];
		return element('tr', ...cells.map((cell) => element('td', cell ?? '')));
	}));
}

function judge(state, verdict, problems = []) {
	attempts.lastElementChild.className = state;
	part('.verdict').textContent = verdict;
	part('ul').replaceChildren(...problems.map(({ path, message }) => element('li', element('code', path), ' ', message)));
	part('ul').hidden = problems.length === 0;
}

function announce(state, message) {
	status.className = state;
	status.textContent = message;
}

function part(selector) {
	return attempts.lastElementChild.querySelector(selector);
}

function element(name, ...children) {
	const node = document.createElement(name);
	node.append(...children);
	return node;
}
