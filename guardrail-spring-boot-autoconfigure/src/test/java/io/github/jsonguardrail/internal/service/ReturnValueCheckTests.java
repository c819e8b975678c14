package io.github.jsonguardrail.internal.service;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Flow;
import java.util.function.Consumer;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.langchain4j.service.Result;
import io.github.jsonguardrail.JsonGuardrail;
import io.github.jsonguardrail.autoconfigure.JsonGuardrailAttacher;
import io.github.jsonguardrail.autoconfigure.JsonGuardrailAutoConfiguration;
import io.github.jsonguardrail.support.Calls;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import io.github.jsonguardrail.support.Streams;
import jakarta.validation.Constraint;
import jakarta.validation.ConstraintValidator;
import jakarta.validation.ConstraintValidatorContext;
import jakarta.validation.Payload;
import jakarta.validation.Validation;
import jakarta.validation.Validator;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Size;
import org.jspecify.annotations.NullUnmarked;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.test.util.ReflectionTestUtils;
import org.springframework.validation.beanvalidation.LocalValidatorFactoryBean;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatException;

class ReturnValueCheckTests {

	private static final JsonGuardrailAttacher ATTACHER = Starter.attacher();

	private static final List<JsonGuardrailAttacher> WITH_EACH_VALIDATOR = List.of(ATTACHER,
			attacher((context) -> context.registerBean(LocalValidatorFactoryBean.class)), attacher((context) -> context
				.registerBean(Validator.class, () -> Validation.buildDefaultValidatorFactory().getValidator())));

	private static JsonGuardrailAttacher attacher(Consumer<GenericApplicationContext> beans) {
		GenericApplicationContext context = new AnnotationConfigApplicationContext();
		beans.accept(context);
		context.registerBean(JsonGuardrailAutoConfiguration.class);
		context.refresh();
		return context.getBean(JsonGuardrailAttacher.class);
	}

	private static List<String> problems(JsonGuardrailAttacher attacher, String method, ScriptedModel model) {
		Tagger tagger = attacher.attach(Starter.builder(Tagger.class, model).build());
		return Calls.problems(() -> Streams.outcome(ReflectionTestUtils.invokeMethod(tagger, method, "q")))
			.stream()
			.map((problem) -> problem.kind() + " " + problem.path())
			.toList();
	}

	private static ScriptedModel replying(List<String> value) {
		return new ScriptedModel(new ObjectMapper().valueToTree(value).toString());
	}

	private static ScriptedModel asked(String method, boolean takesSchemas) {
		ScriptedModel model = new ScriptedModel("").takingSchemas(takesSchemas);
		problems(ATTACHER, method, model);
		return model;
	}

	@ParameterizedTest
	@ValueSource(strings = { "bare", "onResult", "inResult", "onFuture", "inStage", "inBoth", "between", "inOptional" })
	void constraintsAreAskedForAndChecked(String method) {
		assertThat(Calls.outline(asked(method, false))).contains("[<string; not blank>, ...] <size at least 2");
		assertThat(Calls.schema(asked(method, true)).toString()).contains("not blank", "size at least 2");
		for (JsonGuardrailAttacher attacher : WITH_EACH_VALIDATOR) {
			assertThat(problems(attacher, method, replying(List.of("a", "b")))).isEmpty();
			assertThat(problems(attacher, method, replying(List.of(" ")))).containsExactly("CONSTRAINT $",
					"CONSTRAINT $[0]");
			assertThat(problems(attacher, method, replying(Collections.nCopies(5000, "")))).hasSize(20)
				.contains("CONSTRAINT $[19]");
		}
	}

	@Test
	void customConstraintIsAskedForAndChecked() {
		assertThat(Calls.outline(asked("custom", false))).contains("must start with #");
		assertThat(problems(ATTACHER, "custom", replying(List.of("#a", "b")))).containsExactly("CONSTRAINT $[1]");
	}

	@Test
	void methodWithoutConstraintsHasNone() {
		assertThat(problems(ATTACHER, "plain", replying(List.of(" ")))).isEmpty();
	}

	@Test
	void whatCannotBeCheckedIsAnError() {
		assertThatException()
			.isThrownBy(() -> ATTACHER.attach(Starter.builder(Wrapper.class, new ScriptedModel()).build()))
			.withMessageContaining("onBoth");
		assertThatException()
			.isThrownBy(() -> ATTACHER.attach(Starter.builder(Streamer.class, new ScriptedModel()).build()))
			.withMessageContaining("tags");
	}

	@JsonGuardrail
	interface Tagger {

		@NullUnmarked
		List<String> plain(String text);

		@Size(min = 2)
		List<@NotBlank String> bare(String text);

		@Size(min = 2)
		Result<List<@NotBlank String>> onResult(String text);

		Result<@Size(min = 2) List<@NotBlank String>> inResult(String text);

		@Size(min = 2)
		CompletableFuture<List<@NotBlank String>> onFuture(String text);

		CompletionStage<@Size(min = 2) List<@NotBlank String>> inStage(String text);

		CompletableFuture<Result<@Size(min = 2) List<@NotBlank String>>> inBoth(String text);

		CompletableFuture<@Size(min = 2) Result<List<@NotBlank String>>> between(String text);

		Optional<@Size(min = 2) List<@NotBlank String>> inOptional(String text);

		List<@Prefixed("#") String> custom(String text);

	}

	@JsonGuardrail
	interface Wrapper {

		@Size(min = 2)
		CompletableFuture<Result<List<String>>> onBoth(String text);

	}

	@JsonGuardrail
	interface Streamer {

		@Size(min = 2)
		List<String> tags(String text);

		Flow.Publisher<@NotBlank String> words(String text);

	}

	@Target(ElementType.TYPE_USE)
	@Retention(RetentionPolicy.RUNTIME)
	@Constraint(validatedBy = PrefixValidator.class)
	@interface Prefixed {

		String value();

		String message() default "must start with {value}";

		Class<?>[] groups() default {};

		Class<? extends Payload>[] payload() default {};

	}

	public static class PrefixValidator implements ConstraintValidator<Prefixed, String> {

		private String prefix;

		@Override
		public void initialize(Prefixed constraint) {
			this.prefix = constraint.value();
		}

		@Override
		public boolean isValid(String value, ConstraintValidatorContext context) {
			return value.startsWith(this.prefix);
		}

	}

}
