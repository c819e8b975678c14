package io.github.jsonguardrail.internal.reply;

import java.io.IOException;
import java.util.List;
import java.util.Map;

import com.fasterxml.jackson.databind.ObjectReader;
import io.github.jsonguardrail.internal.json.JsonSlice;
import io.github.jsonguardrail.internal.json.Lexer;
import io.github.jsonguardrail.internal.reply.syntax.Block;
import io.github.jsonguardrail.internal.reply.syntax.ExpectedAnswer;
import io.github.jsonguardrail.internal.reply.syntax.ReplyScanner;
import io.github.jsonguardrail.internal.reply.syntax.SchemaEchoes;

/**
 * Takes an answer out of the envelope that the model was asked for, such as
 * {@code {"value": ...}}. With {@code repair}, it also takes one out of a JSON string,
 * and out of a wrapper that the model made up.
 */
record Unwrapper(ReplyScanner scanner, boolean repair, ObjectReader trees) {

	Candidate unwrap(Candidate wrapped) {
		ExpectedAnswer expected = this.scanner.expected();
		Candidate answer = unquote(wrapped);
		boolean asked = expected.envelopeContent(answer.json(), 0) >= 0;
		if (!asked && !(this.repair && expected.isWrapperKey(Lexer.firstKey(answer.json(), 0)))) {
			return answer;
		}
		List<Map.Entry<String, JsonSlice>> members = JsonSlice.membersOf(answer.json());
		if (members.size() != 1) {
			return answer;
		}
		String content = members.get(0).getValue().json();
		if (asked) {
			return unquote(answer.unwrapped(content, answer.repaired()));
		}
		return (expected.isWrapper(members.get(0)) && !SchemaEchoes.isSchema(members)) ? answer.unwrapped(content, true)
				: answer;
	}

	private Candidate unquote(Candidate answer) {
		if (!this.repair || !answer.json().startsWith("\"") || this.scanner.expected().canBeScalar()) {
			return answer;
		}
		try {
			String content = this.trees.readTree(answer.json()).asText();
			Block block = this.scanner.asOneValue(content);
			return (block != null && "{[".indexOf(content.charAt(block.start())) >= 0)
					? answer.withJson(block.json(content), true) : answer;
		}
		catch (IOException ex) {
			// Binding meets the same failure, and reports it.
			return answer;
		}
	}

}
