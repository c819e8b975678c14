package io.github.jsonguardrail.internal.reply;

import java.lang.reflect.Type;
import java.util.Optional;

import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import dev.langchain4j.internal.JsonParsingUtils.ParsedJson;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail.Builder;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.support.Calls;
import io.github.jsonguardrail.support.Replies;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Reads a reply that is written with backticks, and checks on the way that it makes no
 * difference whether an envelope was asked for, that a subclass which binds replies
 * itself agrees, and that the accepted JSON reads the same again.
 */
final class Readings {

	private Readings() {
	}

	static Reading of(Type type, String reply) {
		Builder<Object> builder = JsonExtractorOutputGuardrail.builder(type)
			.addModule(new JavaTimeModule())
			.maxLength(1000)
			.maxDepth(8)
			.maxAttempts(1);
		JsonExtractorOutputGuardrail<Object> guardrail = builder.build();
		String text = Replies.json(reply);
		Reading reading = Reading.validated(guardrail, text);
		Reading enveloped = Reading.asked(guardrail, text, Calls.ENVELOPED);
		if (reading.isAccepted()) {
			assertThat(enveloped).isEqualTo(reading.withoutJson());
			assertThat(Reading.validated(guardrail, reading.json())).isEqualTo(reading);
		}
		else {
			assertThat(enveloped.isAccepted()).isFalse();
		}
		assertThat(Reading.asked(bindingItself(builder), text, Calls.BARE)).isEqualTo(reading.withoutJson());
		return reading;
	}

	static Object value(Type type, String reply) {
		Reading reading = of(type, reply);
		assertThat(reading.problems()).isEmpty();
		return reading.value();
	}

	static Problem problem(Type type, String reply) {
		Reading reading = of(type, reply);
		assertThat(reading.isAccepted()).isFalse();
		return reading.problems().get(0);
	}

	/**
	 * Returns a subclass that overrides {@code deserialize}, as one that binds replies
	 * itself does.
	 */
	static JsonExtractorOutputGuardrail<Object> bindingItself(Builder<Object> builder) {
		return new JsonExtractorOutputGuardrail<>(builder) {

			@Override
			protected Optional<ParsedJson<Object>> deserialize(String reply) {
				return super.deserialize(reply);
			}

		};
	}

}
