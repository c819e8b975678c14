package io.github.jsonguardrail.internal.reply;

import java.lang.reflect.Type;
import java.util.List;
import java.util.Set;

import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import io.github.jsonguardrail.internal.reply.Reading.Bound;
import io.github.jsonguardrail.internal.reply.Reading.Refused;
import io.github.jsonguardrail.internal.type.BoundType;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.support.Replies;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Reads a reply that is written with backticks, and checks on the way that it makes no
 * difference whether an envelope was asked for, that {@code extract} agrees, and that the
 * accepted JSON reads the same again.
 */
final class Readings {

	private static final Asked BARE = new Asked(null, Set.of());

	private Readings() {
	}

	static Reading<Object> of(Type type, String reply) {
		ReplyReader<Object> reader = new ReplyReader<>(BoundType.of(type, List.of(new JavaTimeModule()), 8),
				new ReadOptions(false, false, 1000, 8), null);
		String text = Replies.json(reply);
		Reading<Object> reading = reader.read(text, BARE);
		Reading<Object> enveloped = reader.read(text, new Asked("value", Set.of()));
		if (reading instanceof Bound<Object> accepted) {
			assertThat(List.of(enveloped, reader.read(accepted.json(), BARE))).containsOnly(reading);
			assertThat(reader.extract(text, BARE)).isEqualTo(new Bound<>(accepted.json(), accepted.json(), false));
		}
		else {
			assertThat(enveloped).isInstanceOf(Refused.class);
			assertThat(reader.extract(text, BARE)).isEqualTo(reading);
		}
		return reading;
	}

	static Object value(Type type, String reply) {
		return ((Bound<Object>) of(type, reply)).value();
	}

	static Problem problem(Type type, String reply) {
		Reading<Object> reading = of(type, reply);
		assertThat(reading).isInstanceOf(Refused.class);
		return ((Refused<Object>) reading).problems().get(0);
	}

}
