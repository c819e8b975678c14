package io.github.jsonguardrail.internal.guard;

/**
 * Where a guarded call is made.
 *
 * @param output the output's name
 * @param service the class whose method is called
 * @param method that method's name
 */
public record CallSite(String output, Class<?> service, String method) {

	@Override
	public String toString() {
		return this.service.getSimpleName() + "." + this.method;
	}

}
