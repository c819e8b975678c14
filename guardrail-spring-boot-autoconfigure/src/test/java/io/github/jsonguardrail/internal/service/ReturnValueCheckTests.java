package io.github.jsonguardrail.internal.service;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Flow;
import java.util.function.Supplier;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.langchain4j.service.Result;
import io.github.jsonguardrail.internal.guard.Check;
import io.github.jsonguardrail.internal.guard.Input;
import io.github.jsonguardrail.internal.reply.Candidate;
import io.github.jsonguardrail.internal.reply.Findings;
import io.github.jsonguardrail.internal.shape.Format;
import io.github.jsonguardrail.internal.shape.jackson.BoundType;
import io.github.jsonguardrail.internal.shape.jackson.MethodConstraints;
import io.github.jsonguardrail.support.Types;
import jakarta.validation.Constraint;
import jakarta.validation.ConstraintValidator;
import jakarta.validation.ConstraintValidatorContext;
import jakarta.validation.Payload;
import jakarta.validation.Validator;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Size;
import org.jspecify.annotations.NullUnmarked;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import org.springframework.validation.beanvalidation.LocalValidatorFactoryBean;

import static org.assertj.core.api.Assertions.assertThat;

class ReturnValueCheckTests {

	private static MethodConstraints constraints(Class<?> service, String method) throws NoSuchMethodException {
		return MethodConstraints.of(service.getMethod(method, String.class), BoundType.of(Types.WORDS, List.of(), 128));
	}

	private static List<String> problems(Check check, List<String> value) {
		Findings problems = new Findings();
		check.check(new Candidate(new ObjectMapper().valueToTree(value).toString(), false, value, null), Input.UNKNOWN,
				problems);
		return problems.problems().stream().map((problem) -> problem.kind() + " " + problem.path()).toList();
	}

	@ParameterizedTest
	@ValueSource(strings = { "bare", "onResult", "inResult", "onFuture", "inStage", "inBoth", "between", "inOptional" })
	void constraintsAreAskedForAndChecked(String method) throws Exception {
		MethodConstraints constraints = constraints(Tagger.class, method);
		Format format = Format.of("Tags", constraints.slot());
		assertThat(constraints.faults()).isEmpty();
		assertThat(format.outline()).isEqualTo("[<string; not blank>, ...] <size at least 2>");
		assertThat(format.schema().toString()).contains("not blank", "size at least 2");
		LocalValidatorFactoryBean bean = new LocalValidatorFactoryBean();
		bean.afterPropertiesSet();
		for (Supplier<Validator> source : Arrays.<Supplier<Validator>>asList(null, () -> bean, bean::getValidator)) {
			Check check = ReturnValueCheck.of(constraints, source);
			assertThat(problems(check, List.of("a", "b"))).isEmpty();
			assertThat(problems(check, List.of(" "))).containsExactly("CONSTRAINT $", "CONSTRAINT $[0]");
			assertThat(problems(check, Collections.nCopies(5000, ""))).hasSize(20).contains("CONSTRAINT $[19]");
		}
	}

	@Test
	void customConstraintIsAskedForAndChecked() throws Exception {
		MethodConstraints constraints = constraints(Tagger.class, "custom");
		assertThat(Format.of("Tags", constraints.slot()).outline()).contains("must start with #");
		assertThat(problems(ReturnValueCheck.of(constraints, null), List.of("#a", "b")))
			.containsExactly("CONSTRAINT $[1]");
	}

	@Test
	void methodWithoutConstraintsHasNone() throws Exception {
		assertThat(constraints(Tagger.class, "plain")).isNull();
	}

	@Test
	void whatCannotBeCheckedIsAFault() throws Exception {
		for (MethodConstraints constraints : List.of(constraints(Tagger.class, "onBoth"),
				constraints(Streamer.class, "tags"))) {

			assertThat(constraints.faults()).singleElement().asString().contains(constraints.method().getName());

		}
	}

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

		@Size(min = 2)
		CompletableFuture<Result<List<String>>> onBoth(String text);

		List<@Prefixed("#") String> custom(String text);

	}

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
