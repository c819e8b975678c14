package io.github.jsonguardrail.internal.spring;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.output.Response;
import dev.langchain4j.service.TokenStream;
import dev.langchain4j.service.UserMessage;
import dev.langchain4j.service.guardrail.OutputGuardrails;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.JsonGuardrail;
import io.github.jsonguardrail.OutputRule;
import io.github.jsonguardrail.TypedStream;
import io.github.jsonguardrail.autoconfigure.JsonGuardrailAutoConfiguration;
import io.github.jsonguardrail.support.Parcel;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import io.github.jsonguardrail.support.Types.City;
import io.github.jsonguardrail.support.Types.Note;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

import org.springframework.boot.LazyInitializationBeanFactoryPostProcessor;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.diagnostics.FailureAnalysis;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatException;
import static org.junit.jupiter.params.provider.Arguments.arguments;

class StartupFailureTests {

	private static final String HERE = StartupFailureTests.class.getName() + ".";

	private static void assertFails(ApplicationContextRunner runner, String... fragments) {
		runner.run((context) -> {
			assertThat(context).hasFailed();
			FailureAnalysis analysis = new InvalidDeclarationFailureAnalyzer().analyze(context.getStartupFailure());
			assertThat(analysis).as("analysis of %s", context.getStartupFailure()).isNotNull();
			assertThat(analysis.getDescription() + "\n" + analysis.getAction()).contains(fragments);
		});
	}

	private static <S> ApplicationContextRunner withLazy(Class<S> service) {
		return Starter.runner()
			.withBean(service, () -> Starter.builder(service, new ScriptedModel("")).build(),
					(definition) -> definition.setLazyInit(true));
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', textBlock = """
			outputs.other.strict        | true               | has no type
			outputs.other               |                    | Set guardrail.outputs.other.type
			outputs.other               | com.acme.Other     | the key is unknown
			outputs.other.type          | com.acme.Invoce    | com.acme.Invoce was not found
			outputs.other.type          | List<String        | is not a type
			outputs.other.type          | List<? extends A>  | is not a type
			outputs.other.type          | Map<String>        | takes 2 type arguments
			outputs.city.max-attemps    | 2                  | use type, methods, attach, max-attempts
			outputs.city.max.attempts   | 2                  | the key is unknown
			defaults.type               | String             | the key is unknown
			output.city.type            | String             | guardrail.outputs.<name>
			defaults.reprompt           | Mend {{problem}}   | unknown placeholder {{problem}}
			outputs.city.max-attempts   | 0                  | at least 1
			defaults.max-attempts       | three              | Give a whole number
			defaults.max-depth          | 5000               | at most 1000
			defaults.strict             | maybe              | true or false
			defaults.on-truncation      | retry              | fail or reprompt
			outputs.city.methods        | Extractor.stream   | names no interface
			defaults.retry.temperature  | 0,7                | a point before any decimals
			defaults.retry.temperature  | 7                  | from 0 to 2
			defaults.retry.token-budget | 0                  | at least 1
			defaults.retry.max-tokens   | 900                | retry.max-output-tokens
			defaults.retry.model        | a,b,c              | one model bean, or of two
			outputs.city.retry.model    | big                | no bean named 'big'
			outputs.city.retry.model    | environment        | Name a ChatModel
			outputs.city.retry.max-output-tokens | -1        | at least 1
			outputs.city.retry.failed-elements   | some      | true or false
			""")
	void mistakeInAPropertyNamesThePropertyAndTheRemedy(String key, String value, String fragment) {
		assertFails(
				Starter.runner()
					.withPropertyValues(Starter.CITY, "guardrail." + key + "=" + Objects.toString(value, "")),
				"guardrail." + key, fragment);
	}

	@ParameterizedTest
	@CsvSource({ "NoCreator,NoCreator", "NothingWritable,NothingWritable", "NoSubtypes,NoSubtypes",
			"Holder,NoCreator" })
	void typeThatCanNeverBeBoundFailsEvenUnderLazyInitialization(String type, String culprit) {
		assertFails(
				Starter.runner()
					.withInitializer((context) -> context
						.addBeanFactoryPostProcessor(new LazyInitializationBeanFactoryPostProcessor()))
					.withPropertyValues("guardrail.outputs.x.type=" + HERE + type),
				"guardrail.outputs.x.type", "no reply could be bound", culprit);
	}

	@Test
	void kotlinClassNeedsItsModule() {
		assertFails(Starter.runner()
			.withClassLoader(new FilteredClassLoader("com.fasterxml.jackson.module.kotlin"))
			.withPropertyValues("guardrail.outputs.x.type=" + Parcel.class.getName()), "jackson-module-kotlin");
	}

	@ParameterizedTest
	@ValueSource(strings = { "stram", "count" })
	void methodsEntryThatMatchesNothingListsWhatWould(String method) {
		assertFails(
				Starter.runner()
					.withPropertyValues(Starter.CITY, "guardrail.outputs.city.methods=" + HERE + "Cities." + method),
				"guardrail.outputs.city.methods", "matches nothing", "[city, stream]");
	}

	@Test
	void twoOutputsCannotClaimOneMethod() {
		assertFails(
				Starter.runner()
					.withPropertyValues(Starter.CITY, "guardrail.outputs.city.methods=" + HERE + "Cities.stream",
							"guardrail.outputs.note.type=" + Starter.TYPES + "Note",
							"guardrail.outputs.note.methods=" + HERE + "Cities#stream"),
				"Cities.stream", "'city'", "'note'");
		assertFails(
				withLazy(Cities.class).withPropertyValues(Starter.CITY,
						"guardrail.outputs.town.type=" + Starter.TYPES + "City"),
				"Cities.city", "guardrail.outputs.city.type", "guardrail.outputs.town.type");
	}

	static Stream<Arguments> services() {
		return Stream.of(arguments(OneTypeTwice.class, "two outputs claim this method"),
				arguments(Disagreeing.class, "another value for max-attempts"),
				arguments(OneNameTwice.class, "the output 'place' is"), arguments(TextWithoutType.class, "has no type"),
				arguments(OnNoAnswer.class, "left to LangChain4j"),
				arguments(OtherType.class, "but the method returns"), arguments(NoAttempts.class, "at least 1"));
	}

	@ParameterizedTest
	@MethodSource("services")
	void mistakeInAnAnnotationFailsEvenOnALazyService(Class<?> service, String fragment) {
		assertFails(withLazy(service), "@JsonGuardrail on " + service.getName(), fragment);
	}

	static Stream<Arguments> servicesThatCannotWork() {
		return Stream.of(arguments(InAResponse.class, "Return Result<" + City.class.getName() + ">"),
				arguments(ByClass.class, "Use @JsonGuardrail in its place"),
				arguments(Undeclared.class, "no attached output guards " + Note.class.getName()),
				arguments(Streaming.class, "names no StreamingChatModel"),
				arguments(Overloaded.class, "their calls cannot be told apart"));
	}

	@ParameterizedTest
	@MethodSource("servicesThatCannotWork")
	<S> void serviceThatCouldOnlyFailGivesTheRemedy(Class<S> service, String fragment) {
		assertFails(Starter.runner()
			.withPropertyValues(Starter.CITY, "guardrail.defaults.retry.model=big")
			.withBean("big", ChatModel.class, ScriptedModel::new)
			.withBean(service, () -> Starter.builder(service, new ScriptedModel("")).build()), fragment);
	}

	@Test
	void retryModelsMustBeOfDifferentKinds() {
		assertFails(Starter.runner()
			.withPropertyValues(Starter.CITY, "guardrail.defaults.retry.model=one,two")
			.withBean("one", ChatModel.class, ScriptedModel::new)
			.withBean("two", ChatModel.class, ScriptedModel::new), "both of [one, two] are a ChatModel");
	}

	@Test
	void ruleMustSayItsType() {
		assertFails(
				Starter.runner()
					.withPropertyValues(Starter.CITY)
					.withBean("vague", OutputRule.class, () -> (value, context) -> context.reject("", "no")),
				"The bean vague", "OutputRule<Invoice>");
	}

	@Test
	void beanThatHasAnOutputsNameMustFitIt() {
		assertFails(
				Starter.runner()
					.withPropertyValues(Starter.CITY)
					.withBean("cityGuardrail", JsonExtractorOutputGuardrail.class,
							() -> new JsonExtractorOutputGuardrail<>(Note.class))
					.withBean(Cities.class, () -> Starter.builder(Cities.class, new ScriptedModel("")).build()),
				"cityGuardrail checks", "Note");
	}

	@ParameterizedTest
	@CsvSource({ "1.12.2,1.12.2,older than 1.24.0", "1.24.0,1.9.0,older than 1.24.0", "1.25.0,1.24.0,mixed" })
	void oldOrMixedLangChain4jFailsWhereThereIsAnOutput(String main, String core, String fragment, @TempDir Path folder)
			throws IOException {
		try (URLClassLoader loader = withVersions(main, core, folder)) {
			Starter.runner().withClassLoader(loader).run((context) -> assertThat(context).hasNotFailed());
			assertFails(Starter.runner().withClassLoader(loader).withPropertyValues(Starter.CITY), fragment,
					"langchain4j-core=" + core, "Pin both");
		}
	}

	@Test
	void buildOfTheOldestLangChain4jWithAQualifierStarts(@TempDir Path folder) throws IOException {
		try (URLClassLoader loader = withVersions("1.24.0-acme2", "1.24.0-acme2", folder)) {
			Starter.runner()
				.withClassLoader(loader)
				.withPropertyValues(Starter.CITY)
				.run((context) -> assertThat(context).hasNotFailed());
		}
	}

	private URLClassLoader withVersions(String main, String core, Path folder) throws IOException {
		Map<String, String> versions = Map.of("langchain4j", main, "langchain4j-core", core);
		for (Map.Entry<String, String> version : versions.entrySet()) {
			Files.writeString(
					Files.createDirectories(folder.resolve("META-INF/maven/dev.langchain4j/" + version.getKey()))
						.resolve("pom.properties"),
					"version=" + version.getValue());
		}
		return new URLClassLoader(new URL[] { folder.toUri().toURL() }, getClass().getClassLoader()) {
			@Override
			public URL getResource(String name) {
				return (findResource(name) != null) ? findResource(name) : super.getResource(name);
			}
		};
	}

	@Test
	@ExtendWith(OutputCaptureExtension.class)
	void applicationPrintsTheAnalysis(CapturedOutput output) {
		assertThatException().isThrownBy(() -> new SpringApplication(JsonGuardrailAutoConfiguration.class)
			.run("--spring.main.web-application-type=none", "--guardrail.defaults.max-attempts=x"));
		assertThat(output).contains("APPLICATION FAILED TO START", "Source: guardrail.defaults.max-attempts",
				"Give a whole number.");
	}

	static class NoCreator {

		public int one;

		NoCreator(int one, int two) {
			this.one = one + two;
		}

		NoCreator(int one, int two, int three) {
			this(one, two + three);
		}

	}

	static class NothingWritable {

		private String name;

	}

	interface NoSubtypes {

	}

	record Holder(Map<String, List<NoCreator>> inner) {
	}

	interface Cities {

		@UserMessage("Where?")
		City city();

		TokenStream stream(String text);

		int count(String text);

	}

	interface OneTypeTwice {

		@JsonGuardrail(name = "one")
		City one(String text);

		@JsonGuardrail(name = "two")
		CompletableFuture<City> two(String text);

		City either(String text);

	}

	interface Disagreeing {

		@JsonGuardrail(maxAttempts = 1)
		City one(String text);

		@JsonGuardrail(maxAttempts = 2)
		City two(String text);

	}

	@JsonGuardrail(name = "place")
	interface OneNameTwice {

		City one(String text);

		Note two(String text);

	}

	interface TextWithoutType {

		@JsonGuardrail
		String one(String text);

	}

	interface OnNoAnswer {

		@JsonGuardrail
		void one(String text);

	}

	interface OtherType {

		@JsonGuardrail(type = Note.class)
		City one(String text);

	}

	interface NoAttempts {

		@JsonGuardrail(maxAttempts = 0)
		City one(String text);

	}

	interface InAResponse {

		Response<City> city(String text);

	}

	interface ByClass {

		@OutputGuardrails(JsonExtractorOutputGuardrail.class)
		Note note(String text);

	}

	interface Undeclared {

		TypedStream<Note> note(String text);

	}

	interface Streaming {

		TypedStream<City> city(String text);

	}

	interface Overloaded {

		@JsonGuardrail(name = "patient", maxAttempts = 5)
		City city(String text);

		City city(CharSequence text);

	}

}
