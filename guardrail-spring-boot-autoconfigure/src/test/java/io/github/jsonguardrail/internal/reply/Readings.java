package io.github.jsonguardrail.internal.reply;

import java.lang.reflect.Type;
import java.util.List;
import java.util.Set;

import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import io.github.jsonguardrail.internal.guard.Pipeline;
import io.github.jsonguardrail.internal.guard.Verdict;
import io.github.jsonguardrail.internal.shape.jackson.BoundType;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.support.Replies;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Reads a reply that is written with backticks, and checks on the way that it makes no
 * difference whether an envelope was asked for, that {@code extract} agrees, and that the
 * accepted JSON reads the same again.
 */
final class Readings {

	private static final RequestedFormat BARE = new RequestedFormat(null, Set.of());

	private Readings() {
	}

	static Verdict of(Type type, String reply) {
		Pipeline reader = Pipeline.of(BoundType.of(type, List.of(new JavaTimeModule()), 8),
				new ReadOptions(false, false, 1000, 8), null, List.of());
		String text = Replies.json(reply);
		Verdict reading = reader.read(text, BARE);
		Verdict enveloped = reader.read(text, new RequestedFormat("value", Set.of()));
		if (reading.problems().isEmpty()) {
			assertThat(List.of(enveloped, reader.read(reading.json(), BARE))).containsOnly(reading);
			assertThat(reader.extract(text, BARE)).isEqualTo(Verdict.accepted(reading.json(), reading.json(), false));
		}
		else {
			assertThat(enveloped.problems().isEmpty()).isFalse();
			assertThat(reader.extract(text, BARE).problems()).isEqualTo(reading.problems());
		}
		return reading;
	}

	static Object value(Type type, String reply) {
		return of(type, reply).candidate().value();
	}

	static Problem problem(Type type, String reply) {
		Verdict reading = of(type, reply);
		assertThat(reading.problems().isEmpty()).isFalse();
		return reading.problems().get(0);
	}

}
