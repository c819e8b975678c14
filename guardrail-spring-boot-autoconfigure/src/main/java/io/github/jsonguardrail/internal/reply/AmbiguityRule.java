package io.github.jsonguardrail.internal.reply;

import io.github.jsonguardrail.internal.reply.syntax.ScanResult;

/**
 * A rule that rejects an answer because the rest of the reply gives another. It compares
 * values, so it runs once the answer is out of its envelope and mended.
 * {@link AnswerFinder} lists these rules.
 */
interface AmbiguityRule {

	boolean rejects(Answer answer);

	/**
	 * An answer in its reply.
	 *
	 * @param scan what the scan found in the reply
	 * @param start where the answer starts
	 * @param end the index after it
	 * @param json its value, which is {@code null} in JSON however it says that there is
	 * none
	 */
	record Answer(ScanResult scan, int start, int end, String json) {

		String textBefore() {
			return this.scan.visible().before(this.start);
		}

		String textAfter() {
			return this.scan.visible().after(this.end);
		}

	}

}
