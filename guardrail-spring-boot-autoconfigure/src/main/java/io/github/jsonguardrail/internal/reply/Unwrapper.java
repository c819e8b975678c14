package io.github.jsonguardrail.internal.reply;

import java.io.IOException;
import java.util.List;

import com.fasterxml.jackson.databind.ObjectReader;
import io.github.jsonguardrail.internal.scan.Block;
import io.github.jsonguardrail.internal.scan.Member;
import io.github.jsonguardrail.internal.scan.ReplyScanner;
import io.github.jsonguardrail.internal.scan.SchemaEchoes;
import io.github.jsonguardrail.internal.scan.Target;

/**
 * Takes an answer out of the envelope that it was asked for in. With {@code repair}, also
 * out of a JSON string, and out of an envelope of the model's own.
 */
record Unwrapper(Target target, ReadOptions options, ObjectReader trees) {

	Answer unwrap(Answer wrapped) {
		Answer answer = unquote(wrapped);
		boolean asked = this.target.envelopeContent(answer.json(), 0) >= 0;
		if (!asked && !(this.options.repair() && this.target.isWrapperKey(Member.firstKey(answer.json(), 0)))) {
			return answer;
		}
		List<Member> members = Member.allOf(answer.json());
		if (members.size() != 1) {
			return answer;
		}
		Member only = members.get(0);
		if (asked) {
			return unquote(new Answer(only.json(), answer.repaired()));
		}
		return (this.target.isWrapper(only) && !SchemaEchoes.isSchema(members)) ? new Answer(only.json(), true)
				: answer;
	}

	private Answer unquote(Answer answer) {
		if (!this.options.repair() || !answer.json().startsWith("\"") || this.target.canBeScalar()) {
			return answer;
		}
		try {
			String content = this.trees.readTree(answer.json()).asText();
			Block block = new ReplyScanner(content, this.target, this.options.maxDepth()).whole();
			return (block != null && "{[".indexOf(content.charAt(block.start())) >= 0)
					? new Answer(block.json(content), true) : answer;
		}
		catch (IOException ex) {
			// Binding meets the same failure, and reports it.
			return answer;
		}
	}

}
