package io.github.jsonguardrail.internal.spring;

import java.time.LocalDate;
import java.util.Date;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.langchain4j.model.output.structured.Description;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import org.jspecify.annotations.NullUnmarked;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import org.springframework.boot.test.context.runner.ApplicationContextRunner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

/**
 * Each kind of type in LangChain4j's tutorial on structured outputs works, or stops
 * start-up with a remedy that works.
 */
@NullUnmarked
class TutorialTypeTests {

	private static final String HERE = TutorialTypeTests.class.getName() + ".";

	private static ApplicationContextRunner declaring(String type) {
		return Starter.runner().withPropertyValues("guardrail.outputs.x.type=" + type.replace("~", HERE));
	}

	private static void assertReads(String type, String reply, String expected) {
		declaring(type).run((context) -> {
			JsonExtractorOutputGuardrail<?> guardrail = context.getBean("xGuardrail",
					JsonExtractorOutputGuardrail.class);
			for (boolean schema : new boolean[] { false, true }) {
				ScriptedModel model = new ScriptedModel(reply.replace('\'', '"')).takingSchemas(schema);
				Object value = guardrail.chat(model, "q");
				assertThat((value instanceof Date date) ? date.toInstant() : value).hasToString(expected);
				assertThat(model.requests()).hasSize(1);
			}
		});
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', quoteCharacter = '"',
			textBlock = """
					~Climber        | {'name':'Ada','age':31,'height':1.7,'roped':true} | Climber[name=Ada, age=31, height=1.7, roped=true]
					Set<~Climber>   | [{'age':9,'height':1.3,'roped':false}]            | [Climber[name=null, age=9, height=1.3, roped=false]]
					~Grade          | easy                                              | EASY
					List<~Grade>    | ['HARD','EASY']                                   | [HARD, EASY]
					Set<String>     | ['a']                                             | [a]
					Map<String,Integer> | {'a':1}                                       | {a=1}
					~Gear           | {'type':'Rope','metres':60}                       | Rope[metres=60]
					List<~Gear>     | [{'type':'helmet','vented':true}]                 | [Helmet[vented=true]]
					~Pack           | {'owner':'Ada','top':{'type':'Rope','metres':6}}  | Pack[owner=Ada, top=Rope[metres=6]]
					~Route          | {'type':'Fork','left':{'type':'Summit'},'right':{'type':'Summit'}} | Fork[left=Summit[], right=Summit[]]
					~Knot           | {'@type':'granny'}                                | OtherKnot[]
					boolean         | true                                              | true
					byte            | 7                                                 | 7
					short           | 7                                                 | 7
					long            | 7000000000                                        | 7000000000
					float           | 1.5                                               | 1.5
					Double          | {'value':1.5}                                     | 1.5
					java.math.BigInteger    | 12345678901234567890                      | 12345678901234567890
					Date                    | '2030-05-02T10:00:00Z'                    | 2030-05-02T10:00:00Z
					java.time.LocalTime     | 23:45:00                                  | 23:45
					java.time.LocalDateTime | 2030-05-02T23:45:00                       | 2030-05-02T23:45
					""")
	void typeWorks(String type, String reply, String expected) {
		assertReads(type, reply, expected);
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', quoteCharacter = '"',
			textBlock = """
					~Hut     | @JsonAutoDetect | ~OpenHut     | {'name':'A','place':{'valley':'B'},'opened':'2030-05-02'} | A B 2030-05-02
					~Anchor  | @JsonAutoDetect | ~OpenAnchor  | {'kind':'bolt','length':8}                                | bolt 8
					~Weather | @JsonTypeInfo   | ~OpenWeather | {'sort':'Storm','type':'hail'}                            | Storm[type=hail]
					~Hold    | @JsonTypeInfo   | ~OpenHold    | {'@type':'Jug','depth':4}                                 | Jug[depth=4]
					""")
	void typeStopsStartUpWithARemedyThatWorks(String type, String remedy, String mended, String reply,
			String expected) {
		declaring(type).run((context) -> assertThat(context).getFailure().rootCause().hasMessageContaining(remedy));
		assertReads(mended, reply, expected);
	}

	@Test
	void descriptionsAndRequiredPropertiesTakeEffect() {
		declaring("~Pack").run((context) -> {
			ScriptedModel model = new ScriptedModel("{}");
			Throwable thrown = catchThrowable(
					() -> context.getBean("xGuardrail", JsonExtractorOutputGuardrail.class).chat(model, "q"));
			assertThat(Starter.invalidReply(thrown).problems()).map(Problem::kind)
				.containsOnly(Problem.Kind.MISSING_PROPERTY);
			assertThat(model.texts(0).get(0)).contains("who carries it", "something to climb with", "for belaying");
		});
	}

	record Climber(String name, int age, double height, boolean roped) {
	}

	enum Grade {

		@Description("a walk")
		EASY, HARD

	}

	@Description("something to climb with")
	sealed interface Gear {

	}

	@Description("for belaying")
	record Rope(int metres) implements Gear {
	}

	@JsonTypeName("helmet")
	record Helmet(boolean vented) implements Gear {
	}

	record Pack(@JsonProperty(required = true) @Description("who carries it") String owner, Gear top) {
	}

	sealed interface Route {

	}

	record Summit() implements Route {
	}

	record Fork(Route left, Route right) implements Route {
	}

	@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, defaultImpl = OtherKnot.class)
	@JsonSubTypes(@JsonSubTypes.Type(value = Bowline.class, name = "bowline"))
	interface Knot {

	}

	record Bowline() implements Knot {
	}

	record OtherKnot() implements Knot {
	}

	@JsonSubTypes({ @JsonSubTypes.Type(Jug.class), @JsonSubTypes.Type(Crimp.class) })
	interface Hold {

	}

	@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME)
	@JsonSubTypes(@JsonSubTypes.Type(Jug.class))
	interface OpenHold {

	}

	record Jug(int depth) implements Hold, OpenHold {
	}

	record Crimp(int width) implements Hold {
	}

	static class Hut {

		String name;

		Place place;

		LocalDate opened;

	}

	@JsonAutoDetect(fieldVisibility = JsonAutoDetect.Visibility.ANY)
	static class Place {

		String valley;

	}

	@JsonAutoDetect(fieldVisibility = JsonAutoDetect.Visibility.ANY)
	static class OpenHut extends Hut {

		@Override
		public String toString() {
			return this.name + " " + this.place.valley + " " + this.opened;
		}

	}

	@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
	@JsonSubTypes(@JsonSubTypes.Type(value = Piton.class, name = "piton"))
	interface Anchor {

	}

	static class Piton implements Anchor {

		int length;

	}

	@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
	@JsonSubTypes(@JsonSubTypes.Type(value = Bolt.class, name = "bolt"))
	interface OpenAnchor {

	}

	@JsonAutoDetect(fieldVisibility = JsonAutoDetect.Visibility.ANY)
	static class Bolt implements OpenAnchor {

		int length;

		@Override
		public String toString() {
			return "bolt " + this.length;
		}

	}

	sealed interface Weather {

	}

	record Fog(String type) implements Weather {
	}

	@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "sort")
	@JsonSubTypes(@JsonSubTypes.Type(Storm.class))
	sealed interface OpenWeather {

	}

	record Storm(String type) implements OpenWeather {
	}

}
