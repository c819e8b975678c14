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
				yield { name, data: JSON.parse(json, keepDigits) };
			}
		}
	}
}

/** Turns each number into text as it was written, since a JavaScript number would show 24.50 as 24.5. */
function keepDigits(key, value, context) {
	return (typeof value === 'number') ? context?.source ?? String(value) : value;
}
