package io.github.jsonguardrail.internal.type;

import java.io.File;
import java.io.Serializable;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.deser.std.StringDeserializer;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.type.TypeFactory;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import com.fasterxml.jackson.module.kotlin.KotlinModule;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.langchain4j.model.output.structured.Description;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.JsonGuardrail;
import io.github.jsonguardrail.Verbatim;
import io.github.jsonguardrail.support.Replies;
import jakarta.validation.Valid;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Size;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import org.springframework.beans.BeanUtils;

import static org.assertj.core.api.Assertions.assertThat;

class PlainTypesTests {

	private static final StandardModule ALL = new StandardModule(
			List.of(JavaTimeModule.class, Jdk8Module.class, KotlinModule.class));

	private static final StandardModule NONE = new StandardModule(List.of());

	private static boolean isPlain(Type type, StandardModule standard) {
		return PlainTypes.include(TypeFactory.defaultInstance().constructType(type), standard.withInference());
	}

	private static List<String> findings(Type type, StandardModule standard) {
		BoundType bound = BoundType.of(type, standard.withInference(), 128);
		return Stream.concat(bound.faults().stream(), bound.warnings().stream()).toList();
	}

	@Test
	void noPlainTypeOfAnyTestHasAFaultOrAWarning() {
		List<Class<?>> types = new ClassFileImporter().importPackages("io.github.jsonguardrail")
			.stream()
			.filter((type) -> type.isRecord() || type.isEnum())
			.<Class<?>>map(JavaClass::reflect)
			.toList();
		for (StandardModule standard : List.of(ALL, NONE)) {
			assertThat(types).filteredOn((type) -> isPlain(type, standard))
				.hasSizeGreaterThan(50)
				.allSatisfy((type) -> assertThat(findings(type, standard)).isEmpty());
		}
	}

	@ParameterizedTest
	@ValueSource(classes = { Values.class, Times.class, Containers.class, Described.class, Checked.class, Chain.class,
			Named.class, Helpful.class, LikeGetters.class, Level.class, Checked[].class, int.class })
	void usualTypeIsPlain(Class<?> type) {
		assertThat(isPlain(type, ALL)).isTrue();
		assertThat(findings(type, ALL)).isEmpty();
	}

	@ParameterizedTest
	@ValueSource(classes = { Empty.class, Abstract.class, BadKey.class, TakenName.class, SameName.class,
			ExtraGetter.class, InheritedGetter.class, TwoFactories.class, TwoCreators.class, NoText.class,
			Unreached.class, TooDeep.class, ReachedOnce.class, OnlyOnParameter.class, OnlyOnAccessor.class,
			TwoValues.class, Misled.class })
	void typeWithAFaultOrAWarningIsNot(Class<?> type) {
		assertThat(findings(type, ALL)).isNotEmpty();
		assertThat(isPlain(type, ALL)).isFalse();
		assertThat(isPlain(type.arrayType(), ALL)).isFalse();
	}

	@ParameterizedTest
	@ValueSource(classes = { Times.class, Containers.class })
	void typeWhoseModuleIsMissingIsNot(Class<?> type) {
		assertThat(findings(type, NONE)).isNotEmpty();
		assertThat(isPlain(type, NONE)).isFalse();
	}

	@Test
	void plainTypeWaitsForItsFirstReply() {
		StandardModule standard = new StandardModule(List.of());
		JsonExtractorOutputGuardrail<Chain> guardrail = builder(Chain.class, standard).build();
		assertThat(standard.sharedByMaxDepth()).isEmpty();
		assertThat(Replies.read(guardrail, "{\"name\":\"a\"}")).isEqualTo(new Chain("a", null));
		assertThat(standard.sharedByMaxDepth()).isNotEmpty();
	}

	@Test
	@SuppressWarnings("unchecked")
	void constraintsWhoseApiIsAbsentAreWarnedOfAtOnce() throws Exception {
		List<URL> others = new ArrayList<>();
		for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
			if (!entry.contains("jakarta.validation")) {
				others.add(Path.of(entry).toUri().toURL());
			}
		}
		try (URLClassLoader loader = new URLClassLoader(others.toArray(URL[]::new),
				ClassLoader.getPlatformClassLoader())) {
			Supplier<String> probe = (Supplier<String>) BeanUtils
				.instantiateClass(loader.loadClass(Probe.class.getName()));
			assertThat(probe.get()).startsWith("Chain: true, Part: false")
				.contains("Jakarta Validation is not on the class path");
		}
	}

	@Test
	void moduleOfTheUsersIsReadWhenTheGuardrailIsBuilt() {
		SimpleModule own = new SimpleModule("own");
		JsonExtractorOutputGuardrail<Chain> guardrail = builder(Chain.class, NONE).addModule(own).build();
		own.addDeserializer(String.class, new StringDeserializer() {
			@Override
			public String deserialize(JsonParser parser, DeserializationContext context) {
				return "too late";
			}
		});
		assertThat(Replies.read(guardrail, "{\"name\":\"a\"}")).isEqualTo(new Chain("a", null));
	}

	private static <T> JsonExtractorOutputGuardrail.Builder<T> builder(Class<T> type, StandardModule standard) {
		JsonExtractorOutputGuardrail.Builder<T> builder = JsonExtractorOutputGuardrail.builder(type);
		standard.withInference().forEach(builder::addModule);
		return builder;
	}

	static class Probe implements Supplier<String> {

		@Override
		public String get() {
			return "Chain: " + isPlain(Chain.class, NONE) + ", Part: " + isPlain(Part.class, NONE)
					+ findings(Part.class, NONE);
		}

	}

	record Values(String a, boolean b, Boolean c, int d, Integer e, long f, Long g, double h, Double i, float j,
			Float k, BigDecimal l, BigInteger m, UUID n, URI o) implements Serializable {
	}

	record Times(LocalDate a, LocalTime b, LocalDateTime c, OffsetDateTime d, ZonedDateTime e, Instant f, Duration g) {
	}

	record Containers(List<Values> list, Set<Level> set, Map<String, List<int[]>> map, Optional<Chain> optional) {
	}

	@JsonGuardrail
	@Description("A thing")
	record Described(@Description("One") String one, @JsonPropertyDescription("Two") @Nullable String two) {
	}

	record Named(@JsonProperty("full_name") String name, @JsonProperty(required = true) int age,
			@JsonProperty("quote") @Verbatim String quote) {
	}

	record Part(@Min(1) int n) {
	}

	record Checked(@NotBlank String name, @Valid Part part, @Valid List<Part> outer, List<@Valid Part> inner,
			List<@Size(max = 3) String> codes) {
	}

	record Chain(String name, Chain next) {
	}

	record Helpful(int cents) {

		Helpful {
			cents = Math.abs(cents);
		}

		static Helpful of(Runnable source) {
			return new Helpful(source.hashCode());
		}

		public Runnable task() {
			return this::cents;
		}

	}

	record LikeGetters(boolean paid, boolean isPaid, String name, String getName, List<String> settings) {
	}

	enum Level {

		@Description("Can wait")
		LOW, HIGH {
		};

		public Runnable getTask() {
			return this::name;
		}

	}

	record Empty() {
	}

	record Abstract(List<Runnable> tasks) {
	}

	record BadKey(Map<Runnable, String> byTask) {
	}

	record SameName(@JsonProperty("a") int one, @JsonProperty("a") int two) {
	}

	record TakenName(@JsonProperty("two") int one, int two) {
	}

	record ExtraGetter(String name) {

		public List<Runnable> getTasks() {
			return new ArrayList<>();
		}

	}

	interface HasTasks {

		default List<Runnable> getTasks() {
			return new ArrayList<>();
		}

	}

	record InheritedGetter(String name) implements HasTasks {
	}

	record TwoFactories(String name, int size) {

		public static TwoFactories valueOf(String name) {
			return new TwoFactories(name, 0);
		}

		public static TwoFactories fromString(String name) {
			return valueOf(name);
		}

	}

	record TwoCreators(String name) {

		@JsonCreator
		static TwoCreators one(@JsonProperty("name") String name) {
			return new TwoCreators(name);
		}

		@JsonCreator
		static TwoCreators two(@JsonProperty("name") String name) {
			return one(name);
		}

	}

	record NoText(@Verbatim int count) {
	}

	record Unreached(Part part) {
	}

	record TooDeep(@Valid List<List<Part>> grid) {
	}

	record ReachedOnce(@Valid Part one, Part two) {
	}

	record OnlyOnParameter(List<String> names) {

		OnlyOnParameter(List<@NotBlank String> names) {
			this.names = names;
		}

	}

	record OnlyOnAccessor(int n) {

		@Override
		@Min(1)
		public int n() {
			return this.n;
		}

	}

	enum TwoValues {

		ONE;

		@JsonCreator
		static TwoValues of(String name, String other) {
			return ONE;
		}

		@JsonCreator
		static TwoValues of(String name, int other) {
			return ONE;
		}

	}

	@tools.jackson.databind.annotation.JsonDeserialize
	record Misled(String name) {
	}

}
