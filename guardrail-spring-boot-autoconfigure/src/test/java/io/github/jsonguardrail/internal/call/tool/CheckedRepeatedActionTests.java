package io.github.jsonguardrail.internal.call.tool;

/** Checked tools are kept from repeating themselves in the same way. */
class CheckedRepeatedActionTests extends RepeatedActionTests {

	@Override
	String[] properties() {
		return new String[] { Way.ENABLED };
	}

}
