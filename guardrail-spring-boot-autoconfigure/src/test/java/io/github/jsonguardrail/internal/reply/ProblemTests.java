package io.github.jsonguardrail.internal.reply;

import java.lang.reflect.Type;
import java.util.List;
import java.util.Map;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.core.type.TypeReference;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.support.Replies;
import io.github.jsonguardrail.support.Types.City;
import io.github.jsonguardrail.support.Types.Figure;
import io.github.jsonguardrail.support.Types.Item;
import io.github.jsonguardrail.support.Types.Level;
import jakarta.validation.UnexpectedTypeException;
import jakarta.validation.Valid;
import jakarta.validation.constraints.AssertTrue;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Positive;
import org.jspecify.annotations.NullUnmarked;
import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

@NullUnmarked
class ProblemTests {

	private static List<String> problems(Type type, String reply) {
		return Replies.problems(type, Replies.json(reply))
			.stream()
			.map((problem) -> problem.kind() + " " + problem.toString().replace('"', '`'))
			.toList();
	}

	@Test
	void allFaultsOfAReplyAreReportedTogetherByJsonPath() {
		assertThat(problems(Invoice.class,
				"{`urgency`:`high`,`extra`:1,`line_items`:[{`sku`:` `,`qty`:1},{`sku`:`b`,`qty`:`several`},{`sku`:`c`,`qty`:-2}]}"))
			.containsExactlyInAnyOrder(
					"UNKNOWN_CONSTANT $.urgency: expected `LOW` or `HIGH`, got `high`; write it as `HIGH`",
					"UNKNOWN_PROPERTY $.extra: this property is not allowed; the properties are `number`, `urgency`, `line_items`",
					"WRONG_TYPE $.line_items[1].qty: expected an integer, got `several`",
					"MISSING_PROPERTY $.number: this property is missing; expected a string, or null where there is none",
					"CONSTRAINT $.line_items[0].sku: is needed, got ` `",
					"CONSTRAINT $.line_items[2].qty: is too low, got -2");
	}

	@Test
	void constraintsAreCheckedForEachElementOfAContainer() {
		assertThat(problems(new TypeReference<Map<String, Line[]>>() {
		}.getType(), "{`a b`:[{`sku`:`a`,`qty`:1},{`sku`:`a`,`qty`:0}]}"))
			.containsExactly("CONSTRAINT $[`a b`][1].qty: is too low, got 0");
	}

	@Test
	void syntaxErrorHasItsLineAndColumnInTheReply() {
		assertThat(problems(City.class, "Here:\n{\n  `name` `Oslo`\n}")).singleElement()
			.asString()
			.startsWith("SYNTAX")
			.contains("line 3, column 10");
	}

	@Test
	void cutReplyIsCalledCut() {
		assertThat(problems(City.class, "{`name`:`Os")).singleElement()
			.asString()
			.startsWith("TRUNCATED")
			.contains("cut");
	}

	@Test
	void variantWithoutATagIsToldByItsKeys() {
		assertThat(problems(Contact.class, "{`name`:`a`,`digits`:`many`}"))
			.containsExactly("WRONG_TYPE $.digits: expected an integer, got `many`");
		assertThat(problems(Contact.class, "{`name`:`a`,`address`:[]}"))
			.containsExactly("WRONG_TYPE $.address: expected a string, got an array");
		assertThat(problems(Contact.class, "{`name`:`a`,`pigeon`:1}"))
			.containsExactly("WRONG_TYPE $: the keys of this object match none of the allowed forms");
	}

	@Test
	void unwrappedPropertiesAreKnownByTheirPrefixedNames() {
		assertThat(problems(Flat.class, "{`phone_name`:`a`,`phone_digits`:`many`}"))
			.containsExactly("WRONG_TYPE $.phone_digits: expected an integer, got `many`");
	}

	@Test
	void repeatedKeyThatJacksonBlamesOnTheTypeIsTheReplysFault() {
		assertThat(problems(City.class, "{`name`:`a`,`name`:`b`}"))
			.containsExactly("DUPLICATE_KEY $.name: this key is given more than once");
		assertThat(problems(Sum.class, "{`parts`:[1],`total`:1,`parts`:[1]}"))
			.containsExactly("DUPLICATE_KEY $.parts: this key is given more than once");
	}

	@Test
	void faultsAfterBadBase64AreFoundToo() {
		assertThat(problems(Blob.class, "{`data`:`a b?c`,`size`:`big`}")).containsExactly(
				"WRONG_TYPE $.data: expected a string (Base64), got `a b?c`",
				"WRONG_TYPE $.size: expected an integer, got `big`");
	}

	@Test
	void constructorThatThrowsIsAProblem() {
		assertThat(problems(Range[].class, "[{`low`:2,`high`:1}]"))
			.containsExactly("INVALID_VALUE $[0]: the value is not allowed: low is above high");
	}

	@Test
	void crossFieldCheckThatTripsOverAMissingValueIsAProblem() {
		assertThat(problems(Sum.class, "{`parts`:[1]}"))
			.containsExactly("INVALID_VALUE $: a value that is needed is missing or null");
		assertThat(Replies.problems(Sum.class, "{}", "strict")).extracting(Problem::path)
			.containsExactly("$.parts", "$.total");
	}

	@Test
	void validatorsOwnFailureIsNotBlamedOnTheReply() {
		assertThatExceptionOfType(UnexpectedTypeException.class)
			.isThrownBy(() -> Replies.read(Misannotated.class, "{\"count\":1}"));
	}

	@Test
	void unknownVariantListsTheKnownOnes() {
		assertThat(problems(Figure.class, "{`kind`:`oval`}"))
			.containsExactly("UNKNOWN_CONSTANT $.kind: expected `circle` or `square`, got `oval`");
	}

	@Test
	void problemsAreFewShortAndFreeOfClassNames() {
		List<String> problems = problems(Item[].class,
				"[" + ("{`id`:`" + "x".repeat(5000) + "`},").repeat(100) + "{}]");
		assertThat(problems).hasSize(20)
			.allSatisfy((problem) -> assertThat(problem).hasSizeLessThan(120).doesNotContain("java", "Item"));
	}

	record Invoice(@JsonProperty(required = true) String number, Level urgency,
			@JsonProperty("line_items") List<@Valid Line> lines) {
	}

	record Line(@NotBlank(message = "is needed") String sku,
			@JsonProperty("qty") @Positive(message = "is too low") int quantity) {
	}

	record Sum(List<Integer> parts, Integer total) {

		@JsonIgnore
		@AssertTrue
		boolean isBalanced() {
			return this.parts.stream().mapToInt(Integer::intValue).sum() == this.total;
		}

	}

	record Blob(byte[] data, int size) {
	}

	record Misannotated(@NotBlank int count) {
	}

	record Range(int low, int high) {

		Range {
			if (low > high) {
				throw new IllegalArgumentException("low is above high");
			}
		}

	}

	@JsonTypeInfo(use = JsonTypeInfo.Id.DEDUCTION)
	@JsonSubTypes({ @JsonSubTypes.Type(Phone.class), @JsonSubTypes.Type(Letter.class) })
	interface Contact {

	}

	record Phone(String name, int digits) implements Contact {
	}

	record Letter(String name, String address) implements Contact {
	}

	record Extension(String name, int digits) {
	}

	static class Flat {

		@JsonUnwrapped(prefix = "phone_")
		public Extension phone;

	}

}
