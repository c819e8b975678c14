package io.github.jsonguardrail.internal.loop;

/**
 * Where a guarded call is made.
 *
 * @param output the output's name
 * @param service the class whose method is called
 * @param method that method's name
 */
public record CallSite(String output, Class<?> service, String method) {

	/**
	 * Returns the tags that the observation and every meter share, as keys and values in
	 * turn.
	 */
	public String[] tags() {
		return new String[] { "output", this.output, "service", this.service.getName(), "method", this.method };
	}

	@Override
	public String toString() {
		return this.service.getSimpleName() + "." + this.method;
	}

}
