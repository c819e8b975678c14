/** Makes an element. A child that is a string stays text, so nothing from a model or a user becomes markup. */
export function element(name, className, ...children) {
	const node = document.createElement(name);
	node.className = className;
	node.append(...children);
	return node;
}
