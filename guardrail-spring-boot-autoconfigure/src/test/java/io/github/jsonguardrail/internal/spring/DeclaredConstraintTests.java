package io.github.jsonguardrail.internal.spring;

import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.net.URL;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonIdentityInfo;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.annotation.ObjectIdGenerators;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import dev.langchain4j.service.Result;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.JsonGuardrail;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.support.Crate;
import io.github.jsonguardrail.support.Replies;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import io.github.jsonguardrail.support.Types;
import jakarta.validation.Valid;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.core.OverridingClassLoader;
import org.springframework.util.ClassUtils;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.catchThrowable;

/**
 * A constraint or an annotation that a type declares takes effect, or the type is refused
 * with the member and the remedy.
 */
class DeclaredConstraintTests {

	private static List<String> paths(Type type, String reply) {
		return Replies.problems(type, Replies.json(reply)).stream().map(Problem::path).toList();
	}

	private static ApplicationContextRunner declaring(Class<?> type) {
		return Starter.runner().withPropertyValues("guardrail.outputs.x.type=" + type.getName());
	}

	@Test
	void nestedConstraintsAreCheckedOnceWithOrWithoutValid() {
		assertThat(paths(Order.class, "{`bare`:{`n`:0},`valid`:{`n`:0},`deep`:{`a`:[{`n`:1},{`n`:0}]}}"))
			.containsExactlyInAnyOrder("$.bare.n", "$.valid.n", "$.deep.a[1].n");
	}

	@Test
	void whatTheModelDoesNotWriteIsNotChecked() {
		assertThat(Replies.read(Holder.class, "{\"entity\":{\"n\":1}}")).isNotNull();
		assertThat(paths(Holder.class, "{`entity`:{`n`:0}}")).containsExactly("$.entity.n");
	}

	@Test
	void unwrappedObjectsVariantsAndCyclesAreChecked() {
		assertThat(paths(Flat.class, "{`n`:0}")).containsExactly("$.n");
		assertThat(paths(Zoo.class, "{`pet`:{`kind`:`dog`,`legs`:0}}")).containsExactly("$.pet.legs");
		assertThat(paths(Ring.class, "{`@id`:1,`n`:1,`next`:{`@id`:2,`n`:0,`next`:1}}")).containsExactly("$.next.n");
	}

	@Test
	void constraintsOfSettersAndConstructorsAreChecked() {
		assertThat(paths(BySetter[].class, "[{`n`:1},{`n`:0}]")).containsExactly("$[1].n");
		assertThat(paths(ByConstructor.class, "{`the_tags`:[`ok`,`x`],`n`:0}"))
			.containsExactlyInAnyOrder("$.the_tags[1]", "$.n");
		assertThat(Replies.read(ByConstructor.class, Replies.json("{`the_tags`:[`ok`],`n`:1}"))).isNotNull();
	}

	@Test
	void constraintsOfAKotlinConstructorAreChecked() {
		declaring(Crate.class).run((context) -> {
			JsonExtractorOutputGuardrail<?> guardrail = context.getBean(JsonExtractorOutputGuardrail.class);
			assertThat(Replies.read(guardrail, Replies.json("{`label`:`ab`}"))).isEqualTo(new Crate("ab", 1));
			assertThat(Replies.problems(guardrail, Replies.json("{`label`:`a`,`copies`:0}"))).extracting(Problem::path)
				.containsExactlyInAnyOrder("$.label", "$.copies");
		});
	}

	static Stream<Arguments> refused() {
		return Stream.of(Arguments.of(ByFactory.class, "ByFactory.n", "put it on the field"),
				Arguments.of(Summary.class, "Line, whose constraints", "put them on the fields of Summary"),
				Arguments.of(Outdated.class, "Outdated.name", "use jakarta.validation"),
				Arguments.of(Renamed.class, "Renamed has Jackson 3's @JsonNaming",
						"add com.fasterxml.jackson.databind.annotation.JsonNaming"),
				Arguments.of(Tree.class, "Tree.nodes", "use com.fasterxml.jackson.databind.JsonNode"));
	}

	@ParameterizedTest
	@MethodSource("refused")
	void whatWouldHaveNoEffectStopsTheStartUpAndTheBuilder(Class<?> type, String member, String remedy) {
		declaring(type)
			.run((context) -> assertThat(context).getFailure().rootCause().hasMessageContainingAll(member, remedy));
		assertThatIllegalArgumentException().isThrownBy(() -> JsonExtractorOutputGuardrail.builder(type).build())
			.withMessageContainingAll(member, remedy);
	}

	@Test
	void twinsAndThePublicConstructorAreNotRefused() {
		assertThat(Replies.read(Twins.class, "{\"first_name\":\"Ada\"}")).isEqualTo(new Twins("Ada"));
		assertThat(Replies.read(new JsonExtractorOutputGuardrail<>(Renamed.class), "{\"firstName\":\"Ada\"}"))
			.isEqualTo(new Renamed("Ada"));
	}

	@Test
	void methodsConstraintThatCannotBeCheckedStopsTheStartUp() {
		assertThatIllegalStateException().isThrownBy(() -> Starter.guard(Wrapped.class, new ScriptedModel("")))
			.withMessageContainingAll("Wrapped.tags", "Put them on the innermost type");
	}

	@ParameterizedTest
	@ValueSource(strings = { "org.hibernate", "jakarta.validation" })
	void constraintsWithoutAValidatorAreRefused(String absent) throws Exception {
		ClassLoader loader = new Without(absent);
		Method builder = loader.loadClass(JsonExtractorOutputGuardrail.class.getName())
			.getMethod("builder", Class.class);
		Method build = builder.getReturnType().getMethod("build");
		ClassLoader usual = ClassUtils.overrideThreadContextClassLoader(loader);
		try {
			assertThat(build.invoke(builder.invoke(null, Types.City.class))).isNotNull();
			assertThat(catchThrowable(() -> build.invoke(builder.invoke(null, loader.loadClass(Line.class.getName())))))
				.rootCause()
				.hasMessageContainingAll("Line", "add spring-boot-starter-validation");
		}
		finally {
			Thread.currentThread().setContextClassLoader(usual);
		}
	}

	/**
	 * Loads the starter and Jakarta Validation anew, without a package and without a
	 * provider.
	 */
	static final class Without extends OverridingClassLoader {

		private final String absent;

		Without(String absent) {
			super(DeclaredConstraintTests.class.getClassLoader());
			this.absent = absent;
		}

		@Override
		protected boolean isEligibleForOverriding(String name) {
			return name.startsWith("io.github.jsonguardrail") || name.startsWith("jakarta.validation");
		}

		@Override
		protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
			if (name.startsWith(this.absent)) {
				throw new ClassNotFoundException(name);
			}
			return super.loadClass(name, resolve);
		}

		@Override
		public URL getResource(String name) {
			return name.replace('/', '.').startsWith(this.absent) ? null : super.getResource(name);
		}

		@Override
		public Enumeration<URL> getResources(String name) throws IOException {
			return name.endsWith("ValidationProvider") ? Collections.emptyEnumeration() : super.getResources(name);
		}

	}

	record Line(@Min(1) int n) {
	}

	record Order(Line bare, @Valid Line valid, Map<String, List<Line>> deep) {
	}

	static class Entity {

		@NotNull
		@JsonIgnore
		public Long id;

		@JsonIgnore
		public Line audit = new Line(0);

		@Min(1)
		public int n;

	}

	record Holder(Entity entity) {
	}

	static class Flat {

		@JsonUnwrapped
		public BySetter inner;

	}

	@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
	@JsonSubTypes(@JsonSubTypes.Type(value = Dog.class, name = "dog"))
	interface Pet {

	}

	record Dog(@Min(1) int legs) implements Pet {
	}

	record Zoo(Pet pet) {
	}

	@JsonIdentityInfo(generator = ObjectIdGenerators.IntSequenceGenerator.class)
	static class Ring {

		@Min(1)
		public int n;

		public Ring next;

	}

	static class BySetter {

		private int n;

		public int getN() {
			return this.n;
		}

		public void setN(@Min(1) int n) {
			this.n = n;
		}

	}

	static class ByConstructor {

		@JsonProperty("the_tags")
		final List<String> tags;

		final int n;

		@JsonCreator
		ByConstructor(@JsonProperty("the_tags") List<@Size(min = 2) String> tags, @JsonProperty("n") @Min(1) int n) {
			this.tags = tags;
			this.n = n;
		}

	}

	record ByFactory(int n) {

		@JsonCreator
		static ByFactory of(@JsonProperty("n") @Min(1) int n) {
			return new ByFactory(n);
		}

	}

	record Summary(String text) {

		@JsonCreator(mode = JsonCreator.Mode.DELEGATING)
		static Summary of(Line line) {
			return new Summary(line.toString());
		}

	}

	record Outdated(@javax.validation.constraints.NotBlank String name) {
	}

	@tools.jackson.databind.annotation.JsonNaming
	record Renamed(String firstName) {
	}

	record Tree(List<tools.jackson.databind.JsonNode> nodes) {
	}

	@tools.jackson.databind.annotation.JsonNaming
	@JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
	record Twins(@javax.validation.constraints.NotBlank @NotBlank String firstName) {
	}

	interface Wrapped {

		@JsonGuardrail
		@Size(min = 2)
		CompletableFuture<Result<List<String>>> tags(String text);

	}

}
