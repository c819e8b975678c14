package io.github.jsonguardrail.internal.spring;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;

import io.github.jsonguardrail.Example;
import io.github.jsonguardrail.ExampleSource;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.ScopedExamples;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import io.github.jsonguardrail.support.Types.City;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

/** Tests how files and beans of examples are read and matched to outputs. */
class ExampleSourcesTests {

	private static final String OSLO = "{\"name\":\"Oslo\"}";

	private static final String FIRST = "{\"text\":\"Zoë pays\",\"truth\":{\"payer\":\"Zoë\",\"sum\":12.50,\"due\":\"2020-01-02\"}}";

	private static final String SECOND = "{\"text\":\"Bo\",\"truth\":{\"payer\":\"Bo\",\"sum\":0.00000010}}";

	private static final String CITY_FILE = "guardrail.outputs.city.examples.location=classpath:city-examples.jsonl";

	private final ApplicationContextRunner cities = Starter.runner().withPropertyValues(Starter.CITY);

	@TempDir
	private Path folder;

	private ApplicationContextRunner payments(String file, Charset charset) throws IOException {
		Path path = Files.writeString(this.folder.resolve("payments.jsonl"), file, charset);
		return Starter.runner()
			.withPropertyValues("guardrail.outputs.payment.type=" + Payment.class.getName(),
					"guardrail.outputs.payment.examples.location=" + path.toUri());
	}

	private static List<String> prompt(ApplicationContext context, String bean, String reply) {
		ScriptedModel model = new ScriptedModel(reply);
		context.getBean(bean, JsonExtractorOutputGuardrail.class).chat(model, "Who pays?");
		return model.texts(0);
	}

	private static void assertFails(ApplicationContextRunner runner, String... message) {
		runner.run((context) -> {
			assertThat(context).getFailure().hasMessageContainingAll(message);
			assertThat(context.getStartupFailure()).satisfies((failure) -> assertThat(
					Stream.iterate(failure, (cause) -> cause != null, Throwable::getCause).map(Throwable::toString))
				.noneMatch((text) -> text.contains("secret")));
		});
	}

	static Stream<Arguments> savedFiles() {
		return Stream.of(arguments(FIRST + "\n" + SECOND + "\n", StandardCharsets.UTF_8),
				arguments("\uFEFF" + FIRST + " \r\n\r\n\t" + SECOND, StandardCharsets.UTF_8),
				arguments("\uFEFF" + FIRST + "\r\n" + SECOND + "\r\n", StandardCharsets.UTF_16LE),
				arguments(
						FIRST.replace("ë", "\\u00eb").replace(",", ",\n  ").replace("\":", "\": ") + "\r"
								+ SECOND.replace("{\"text\"", "{\"id\":{\"text\":[1]},\"text\""),
						StandardCharsets.US_ASCII),
				arguments(
						"{\"truth\":{\"due\":\"2020-01-02\",\"sum\":\"12.50\",\"payer\":\"Zoë\"},\"text\":\"Zoë pays\"}\n"
								+ SECOND,
						StandardCharsets.UTF_8));
	}

	@ParameterizedTest
	@MethodSource("savedFiles")
	void fileAsPeopleSaveItGivesTheSamePrompt(String file, Charset charset) throws IOException {
		payments(file, charset)
			.run((context) -> assertThat(prompt(context, "paymentGuardrail", "{\"payer\":\"Al\"}")).endsWith("Bo",
					"{\"payer\":\"Bo\",\"sum\":0.00000010}", "Zoë pays",
					"{\"payer\":\"Zoë\",\"sum\":12.50,\"due\":\"2020-01-02\"}", "Who pays?"));
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|',
			textBlock = """
					secret                                                  | it is not valid JSON
					{"text":"secret","truth":{"payer":"secret"}             | it is not valid JSON
					["secret"]                                              | it is not a JSON object
					{"input":"secret","truth":{}}                           | it has no "text" that is a string
					{"text":"secret"}                                       | it has no "truth"
					{"text":" ","truth":{"payer":"secret"}}                 | its text is blank
					{"text":"a","truth":{"secret":1,"secret":2}}            | a key is repeated
					{"text":"secret","truth":null}                          | its truth is no valid Payment
					{"text":"a","truth":{"payer":"a","secret":1}}           | its truth is no valid Payment (UNKNOWN_PROPERTY
					{"text":"a","truth":{"payer":"a","due":"secret"}}       | its truth is no valid Payment (WRONG_TYPE at $.due)
					""")
	void badLineStopsTheStartUpWithItsNumberAndWithoutItsText(String line, String fault) throws IOException {
		assertFails(payments(FIRST + "\r\n\r\n" + line + "\r\n" + SECOND, StandardCharsets.UTF_8),
				"guardrail.outputs.payment.examples.location", "payments.jsonl", "line 3: " + fault);
	}

	@Test
	void fileInAnotherEncodingStopsTheStartUp() throws IOException {
		assertFails(payments(SECOND + "\n" + FIRST, StandardCharsets.ISO_8859_1), "line 2: it is not UTF-8 text");
	}

	@Test
	void missingFileStopsTheStartUp() {
		assertFails(this.cities.withPropertyValues(CITY_FILE + "x"), "city-examples.jsonlx] cannot be read");
	}

	@Test
	void emptyFileShowsNoExamples() throws IOException {
		payments("\n", StandardCharsets.UTF_8)
			.run((context) -> assertThat(prompt(context, "paymentGuardrail", "{\"payer\":\"Al\"}")).hasSize(1));
	}

	@Test
	void fileAndItsCountServeTheUsersOwnBeanButNotAListOfTheOutput() {
		this.cities
			.withPropertyValues(CITY_FILE, "guardrail.defaults.examples.count=1",
					"guardrail.outputs.cities.type=java.util.List<" + Starter.TYPES + "City>")
			.withUserConfiguration(OwnGuardrail.class)
			.run((context) -> {
				assertThat(prompt(context, "cityGuardrail", OSLO)).containsExactly("Who pays in Rome?",
						"{\"name\":\"Rome\"}", "Who pays?");
				assertThat(prompt(context, "citiesGuardrail", "[]")).hasSize(1);
			});
	}

	@Test
	void beanForAListServesTheMethodsThatReturnOne() {
		ScriptedModel model = new ScriptedModel("[]");
		this.cities.withUserConfiguration(OfScope.class, Lists.class)
			.withBean(Atlas.class, () -> Starter.builder(Atlas.class, model).build())
			.run((context) -> {
				context.getBean(Atlas.class).all("Where?");
				assertThat(model.texts(0)).containsExactly("Cities", "[" + OSLO + "]", "Where?");
				assertThat(prompt(context, "cityGuardrail", OSLO)).containsExactly("Scoped", OSLO, "Who pays?");
			});
	}

	@Test
	void beanThatFitsNoOutputStopsTheStartUp() {
		assertFails(Starter.runner().withUserConfiguration(OfScope.class), "The bean scoped",
				"no output has that type");
	}

	@Test
	void beanWithoutATypeArgumentStopsTheStartUp() {
		assertFails(this.cities.withBean("raw", ExampleSource.class, () -> (query) -> List.of()), "The bean raw",
				"does not say of which type");
	}

	@Test
	void twoSourcesForOneOutputStopTheStartUp() {
		assertFails(this.cities.withUserConfiguration(OfScope.class, Fixed.class), "The beans scoped and other");
		assertFails(this.cities.withUserConfiguration(OfScope.class).withPropertyValues(CITY_FILE),
				"also gets examples from the bean scoped");
		assertFails(this.cities.withUserConfiguration(Fixed.class, Choosing.class).withPropertyValues(CITY_FILE),
				"also gets examples from its builder");
	}

	@Test
	void builderChoosesAmongBeans() {
		this.cities.withUserConfiguration(OfScope.class, Fixed.class, Choosing.class)
			.run((context) -> assertThat(prompt(context, "cityGuardrail", OSLO)).startsWith("Other"));
	}

	@Test
	void beanMayServeAGuardrailBeanThatIsNoOutput() {
		Starter.runner()
			.withUserConfiguration(Fixed.class, Choosing.class)
			.run((context) -> assertThat(prompt(context, "cityGuardrail", OSLO)).startsWith("Other"));
	}

	record Payment(String payer, @Nullable BigDecimal sum, @Nullable LocalDate due) {
	}

	interface Atlas {

		List<City> all(String text);

	}

	static class OfScope {

		@Bean
		ScopedExamples<String, City> scoped() {
			ScopedExamples<String, City> examples = new ScopedExamples<>((query) -> "all");
			examples.add("all", new Example<>("Scoped", new City("Oslo")));
			return examples;
		}

	}

	static class Fixed {

		@Bean
		ExampleSource<City> other() {
			return (query) -> List.of(new Example<>("Other", new City("Oslo")));
		}

	}

	static class Lists {

		@Bean
		ExampleSource<List<City>> ofLists() {
			return (query) -> List.of(new Example<>("Cities", List.of(new City("Oslo"))));
		}

	}

	static class OwnGuardrail {

		@Bean
		JsonExtractorOutputGuardrail<City> cityGuardrail() {
			return JsonExtractorOutputGuardrail.builder(City.class).build();
		}

	}

	static class Choosing {

		@Bean
		JsonExtractorOutputGuardrail<City> cityGuardrail(ExampleSource<City> other) {
			return JsonExtractorOutputGuardrail.builder(City.class).examples(other).build();
		}

	}

}
