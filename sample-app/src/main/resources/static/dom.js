/** Makes an element. A child that is a string stays text, so nothing from a model or a user becomes markup. */
export function element(name, className, ...children) {
	const node = document.createElement(name);
	node.className = className;
	node.append(...children);
	return node;
}

/** Writes a status line. Its state, such as "failed", gives it its colour. */
export function showStatus(line, state, message) {
	line.className = `status ${state}`;
	line.textContent = message;
}
