package io.github.jsonguardrail.internal.service;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

import dev.langchain4j.service.Result;
import dev.langchain4j.service.UserMessage;
import dev.langchain4j.service.V;
import io.github.jsonguardrail.autoconfigure.JsonGuardrailAttacher;
import io.github.jsonguardrail.support.Parcel;
import io.github.jsonguardrail.support.Replies;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import io.github.jsonguardrail.support.Streams;
import io.github.jsonguardrail.support.Types.City;
import io.github.jsonguardrail.support.Types.Figure;
import io.github.jsonguardrail.support.Types.Level;
import io.github.jsonguardrail.support.Types.Page;
import io.github.jsonguardrail.support.Types.Square;
import io.github.jsonguardrail.support.Types.Tree;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

import org.springframework.test.util.ReflectionTestUtils;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.params.provider.Arguments.arguments;

/**
 * Each return type, in each wrapper, with and without schema support, for each course of
 * a call.
 */
class ReturnTypeTests {

	private static final City OSLO = new City("Oslo");

	private static final String NAME = "{`name`:`Oslo`}";

	private static final List<Row> ROWS = List.of(new Row("record", NAME, null, OSLO),
			new Row("pojo", "{`total`:12345678901234567.89}", null, new Bill("12345678901234567.89")),
			new Row("kotlin", "{`id`:1,`label`:`a`,`note`:null}", null, new Parcel(1, "a", null, 1)),
			new Row("list", "[{`total`:12345678901234567.89}]", "values", List.of(new Bill("12345678901234567.89"))),
			new Row("set", "[" + NAME + "]", "values", Set.of(OSLO)),
			new Row("array", "[" + NAME + "]", "values", new City[] { OSLO }),
			new Row("map", "{`a`:" + NAME + "}", null, Map.of("a", OSLO)),
			new Row("page", "{`items`:[" + NAME + "],`total`:1}", null, new Page<>(List.of(OSLO), 1)),
			new Row("figure", "{`kind`:`square`,`side`:2}", "value", new Square(2)),
			new Row("tree", "{`label`:`a`,`children`:[{`label`:`b`,`children`:[]}]}", null,
					new Tree("a", List.of(new Tree("b", List.of())))));

	private static final JsonGuardrailAttacher ATTACHER = Starter.attacher(Starter.CITY,
			"guardrail.outputs.bill.type=" + Bill.class.getName(),
			"guardrail.outputs.parcel.type=" + Parcel.class.getName(),
			"guardrail.outputs.page.type=" + Starter.TYPES + "Page<" + Starter.TYPES + "City>",
			"guardrail.outputs.figure.type=" + Starter.TYPES + "Figure",
			"guardrail.outputs.tree.type=" + Starter.TYPES + "Tree");

	static Stream<Arguments> table() {
		return ROWS.stream()
			.flatMap((row) -> Stream.of(Bare.class, InResult.class, InFuture.class, InStage.class)
				.flatMap((service) -> Stream.of(false, true)
					.flatMap((schemas) -> Stream.of(Course.values())
						.map((course) -> arguments(row, service, schemas, course)))));
	}

	@ParameterizedTest
	@MethodSource("table")
	void callGivesTheCheckedValueOrOneException(Row row, Class<?> type, boolean schemas, Course course) {
		String json = Replies
			.json((schemas && row.envelope() != null) ? "{`" + row.envelope() + "`:" + row.json() + "}" : row.json());
		String cut = json.substring(0, json.length() - 1);
		ScriptedModel model = new ScriptedModel((course == Course.GOOD_AT_ONCE) ? json : cut,
				(course == Course.NEVER_GOOD) ? cut : "Here:\n```json\n" + json + "\n```")
			.takingSchemas(schemas);
		Object service = ATTACHER.attach(Starter.builder(type, model).build());
		Supplier<Object> call = () -> Streams.outcome(ReflectionTestUtils.invokeMethod(service, row.method(), "text"));
		if (course == Course.NEVER_GOOD) {
			assertThat(Starter.invalidReply(catchThrowable(call::get)).attempts()).hasSize(3);
		}
		else {
			assertThat(call.get()).isEqualTo(row.value());
		}
		assertThat(model.requests()).hasSize(course.ordinal() + 1);
		boolean schemaSent = schemas && !row.method().equals("map");
		assertThat(model.requests()).allMatch((request) -> (request.responseFormat() != null) == schemaSent);
		assertThat(model.texts(0).get(0).equals("text")).isEqualTo(schemaSent);
	}

	@Test
	void inheritedOverloadedAndDefaultMethodsAreGuarded() {
		ScriptedModel model = new ScriptedModel(Replies.json("Sure: " + NAME));
		Child service = ATTACHER.attach(Starter.builder(Child.class, model).build());
		assertThat(service.record("a")).isEqualTo(OSLO);
		assertThat(service.record("a", "b")).isEqualTo(OSLO);
		assertThat(service.nameOf("a")).isEqualTo("Oslo");
		assertThat(service.record(1)).startsWith("Sure: ");
	}

	@Test
	void otherMethodsSendAndReturnWhatTheyDidBefore() {
		for (Function<Others, Object> call : List.<Function<Others, Object>>of((others) -> others.text("q"),
				(others) -> others.level("q"), (others) -> others.words("q"))) {
			ScriptedModel plain = new ScriptedModel("LOW");
			ScriptedModel guarded = new ScriptedModel("LOW");
			Others service = Starter.guard(Others.class, guarded, Starter.CITY);
			assertThat(call.apply(service)).isEqualTo(call.apply(Starter.builder(Others.class, plain).build()));
			assertThat(guarded.requests()).isEqualTo(plain.requests());
		}
	}

	@Test
	void textMethodReturnsTheCleanJson() {
		ScriptedModel model = new ScriptedModel("No.", Replies.json("<think>hm</think> Sure: " + NAME + " Bye."));
		Others service = Starter.guard(Others.class, model, Starter.CITY,
				"guardrail.outputs.city.methods=" + Others.class.getName() + ".text");
		assertThat(service.text("q")).isEqualTo(Replies.json(NAME));
	}

	@Test
	void outputDeclaredWithoutTypeArgumentsBindsThoseOfTheMethod() {
		ScriptedModel model = new ScriptedModel(Replies.json("{`items`:[" + NAME + "],`total`:1}"));
		Bare service = Starter.guard(Bare.class, model, "guardrail.outputs.page.type=" + Starter.TYPES + "Page");
		assertThat(service.page("q").items()).containsExactly(OSLO);
	}

	@Test
	void returnedTypeVariableIsRefusedByLangChain4jAndNeverUnchecked() {
		ScriptedModel model = new ScriptedModel(Replies.json(NAME));
		assertThatIllegalArgumentException()
			.isThrownBy(() -> ATTACHER.attach(Starter.builder(Specific.class, model).build()).one("q"));
		assertThat(model.requests()).isEmpty();
	}

	enum Course {

		GOOD_AT_ONCE, GOOD_AFTER_A_REPROMPT, NEVER_GOOD

	}

	record Row(String method, String json, String envelope, Object value) {

		@Override
		public String toString() {
			return this.method;
		}

	}

	public static class Bill {

		public BigDecimal total;

		Bill() {
		}

		Bill(String total) {
			this.total = new BigDecimal(total);
		}

		@Override
		public boolean equals(Object other) {
			return other instanceof Bill bill && this.total.equals(bill.total);
		}

		@Override
		public int hashCode() {
			return this.total.hashCode();
		}

	}

	interface Bare {

		City record(String text);

		Bill pojo(String text);

		Parcel kotlin(String text);

		List<Bill> list(String text);

		Set<City> set(String text);

		City[] array(String text);

		Map<String, City> map(String text);

		Page<City> page(String text);

		Figure figure(String text);

		Tree tree(String text);

	}

	interface InResult {

		Result<City> record(String text);

		Result<Bill> pojo(String text);

		Result<Parcel> kotlin(String text);

		Result<List<Bill>> list(String text);

		Result<Set<City>> set(String text);

		Result<City[]> array(String text);

		Result<Map<String, City>> map(String text);

		Result<Page<City>> page(String text);

		Result<Figure> figure(String text);

		Result<Tree> tree(String text);

	}

	interface InFuture {

		CompletableFuture<City> record(String text);

		CompletableFuture<Bill> pojo(String text);

		CompletableFuture<Parcel> kotlin(String text);

		CompletableFuture<List<Bill>> list(String text);

		CompletableFuture<Set<City>> set(String text);

		CompletableFuture<City[]> array(String text);

		CompletableFuture<Map<String, City>> map(String text);

		CompletableFuture<Page<City>> page(String text);

		CompletableFuture<Figure> figure(String text);

		CompletableFuture<Tree> tree(String text);

	}

	interface InStage {

		CompletionStage<City> record(String text);

		CompletionStage<Bill> pojo(String text);

		CompletionStage<Parcel> kotlin(String text);

		CompletionStage<List<Bill>> list(String text);

		CompletionStage<Set<City>> set(String text);

		CompletionStage<City[]> array(String text);

		CompletionStage<Map<String, City>> map(String text);

		CompletionStage<Page<City>> page(String text);

		CompletionStage<Figure> figure(String text);

		CompletionStage<Tree> tree(String text);

	}

	public interface Child extends Bare {

		@UserMessage("{{one}} {{two}}")
		City record(@V("one") String one, @V("two") String two);

		@UserMessage("{{number}}")
		String record(@V("number") int number);

		default String nameOf(String text) {
			return record(text).name();
		}

	}

	interface Others {

		City city(String text);

		String text(String text);

		Level level(String text);

		List<String> words(String text);

	}

	interface General<T> {

		T one(String text);

	}

	interface Specific extends General<City> {

	}

}
