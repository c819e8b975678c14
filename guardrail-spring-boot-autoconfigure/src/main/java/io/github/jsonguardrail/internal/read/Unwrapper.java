package io.github.jsonguardrail.internal.read;

import java.io.IOException;
import java.util.List;

import com.fasterxml.jackson.databind.ObjectReader;
import io.github.jsonguardrail.internal.scan.Block;
import io.github.jsonguardrail.internal.scan.Member;
import io.github.jsonguardrail.internal.scan.ReplyScanner;
import io.github.jsonguardrail.internal.scan.SchemaEchoes;
import io.github.jsonguardrail.internal.scan.Target;
import io.github.jsonguardrail.internal.verdict.Candidate;

/**
 * Takes an answer out of the envelope that it was asked for in. With {@code repair}, also
 * out of a JSON string, and out of an envelope of the model's own.
 */
record Unwrapper(Target target, ReadOptions options, ObjectReader trees) {

	Candidate unwrap(Candidate wrapped) {
		Candidate answer = unquote(wrapped);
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
			return unquote(Candidate.unbound(only.json(), answer.repaired()));
		}
		return (this.target.isWrapper(only) && !SchemaEchoes.isSchema(members)) ? Candidate.unbound(only.json(), true)
				: answer;
	}

	private Candidate unquote(Candidate answer) {
		if (!this.options.repair() || !answer.json().startsWith("\"") || this.target.canBeScalar()) {
			return answer;
		}
		try {
			String content = this.trees.readTree(answer.json()).asText();
			Block block = new ReplyScanner(content, this.target, this.options.maxDepth()).whole();
			return (block != null && "{[".indexOf(content.charAt(block.start())) >= 0)
					? Candidate.unbound(block.json(content), true) : answer;
		}
		catch (IOException ex) {
			// Binding meets the same failure, and reports it.
			return answer;
		}
	}

}
