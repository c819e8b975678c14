// Talks to the sample's routes.

/** Sends a request with JSON. The result says whether it was accepted, and has the answer or the problem. */
export async function request(method, path, body) {
	try {
		const response = await fetch(path, { method, headers: { 'Content-Type': 'application/json' }, body: JSON.stringify(body) });
		return { ok: response.ok, data: parse(await response.text() || '{}') };
	}
	catch {
		return { ok: false, data: {} };
	}
}

/** Reads server-sent events. EventSource cannot post, and would start the call again on an error. */
export async function* events(body) {
	const reader = body.pipeThrough(new TextDecoderStream()).getReader();
	let rest = '';
	for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
		const blocks = (rest + chunk.value).split('\n\n');
		rest = blocks.pop();
		for (const block of blocks) {
			const [, name, json] = block.match(/^event:(\w+)\ndata:(.*)$/s) ?? [];
			if (name) {
				yield { name, data: parse(json) };
			}
		}
	}
}

/** Keeps each number as the text that was written, since a JavaScript number can change its digits. */
function parse(json) {
	return JSON.parse(json, (key, value, context) => (typeof value === 'number') ? context?.source ?? String(value) : value);
}
