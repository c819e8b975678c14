package io.github.jsonguardrail.internal.reply.preview;

import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;

import com.fasterxml.jackson.annotation.JsonAlias;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.support.Calls;
import io.github.jsonguardrail.support.Parcel;
import kotlin.Metadata;
import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;

class PreviewValueTests {

	private static final Previewing<Town> TOWNS = Previewing.of(Town.class);

	@Test
	void firstPreviewComesWithTheChunkThatStartsTheFirstValue() {
		Previewing.Feed<Town> reader = TOWNS.reader();
		assertThat(reader.append("{\"name\":")).isNull();
		assertThat(reader.append(" \"Pa")).isEqualTo(new Town("Pa", 0));
		assertThat(TOWNS.inChunks("{\"size\": 1")).containsExactly(new Town(null, 0));
	}

	@Test
	void eachChangeIsPreviewedOnceAndNumbersOnlyWhole() {
		assertThat(TOWNS.byCharacter("{ \"name\": \"Pa\",  \"size\": 120 }  ")).containsExactly(new Town("", 0),
				new Town("P", 0), new Town("Pa", 0), new Town("Pa", 120));
	}

	@Test
	void escapesAndSurrogatePairsAreNeverHalved() {
		assertThat(TOWNS.byCharacter("{\"name\":\"\\n\\u00e9\\ud83d\\ude00😀\\\"\"}")).extracting(Town::name)
			.containsExactly("", "\n", "\né", "\né😀", "\né😀😀", "\né😀😀\"");
	}

	@Test
	void parsedStringsComeWhole() {
		assertThat(Previewing.of(Parsed.class)
			.byCharacter("{\"level\":\"LOWER\",\"day\":\"2030-12-31\",\"codes\":[\"123\"],\"any\":\"abc\"}"))
			.containsExactly(new Parsed(null, null, null, null), new Parsed(Level.LOWER, null, null, null),
					new Parsed(Level.LOWER, LocalDate.of(2030, 12, 31), null, null),
					new Parsed(Level.LOWER, LocalDate.of(2030, 12, 31), List.of(), null),
					new Parsed(Level.LOWER, LocalDate.of(2030, 12, 31), List.of(new Code(123)), null),
					new Parsed(Level.LOWER, LocalDate.of(2030, 12, 31), List.of(new Code(123)), "abc"));
	}

	@Test
	void typeArgumentTellsTextFromAParsedString() {
		assertThat(Previewing.of(new TypeReference<Box<Code>>() {
		}).inChunks("{\"content\":\"12")).containsExactly(new Box<>(null));
		assertThat(Previewing.of(new TypeReference<Box<Optional<List<String>>>>() {
		}).inChunks("{\"content\":[\"12")).containsExactly(new Box<>(Optional.of(List.of("12"))));
	}

	@Test
	void keyOfAMapComesWholeAndWithItsValue() {
		assertThat(Previewing.of(new TypeReference<Map<String, Boolean>>() {
		}).byCharacter("{\"ab\":true,\"c\\u0064\":false}")).containsExactly(Map.of(), Map.of("ab", true),
				Map.of("ab", true, "cd", false));
	}

	@Test
	void textInAMapIsPreviewedAsItComes() {
		assertThat(Previewing.of(new TypeReference<Map<String, CharSequence>>() {
		}).inChunks("{\"a\":\"b", "c")).containsExactly(Map.of("a", "b"), Map.of("a", "bc"));
	}

	@Test
	void variantWaitsForItsTagRatherThanPassForTheDefault() {
		Previewing<List<Tagged>> previews = Previewing.of(new TypeReference<>() {
		});
		assertThat(previews.byCharacter("[{\"type\":\"cat\",\"name\":\"a\"},{\"name\":\"b\",\"type\":\"cat\"}]"))
			.containsExactly(List.of(), List.of(new Cat(null)), List.of(new Cat("")), List.of(new Cat("a")),
					List.of(new Cat("a"), new Cat("b")));
		assertThat(previews.inChunks("[{\"type\":\"yak\",")).containsExactly(List.of(new Stray(null)));
	}

	@Test
	void deducedVariantWaitsForAKeyThatTellsIt() {
		assertThat(Previewing.of(Deduced.class).byCharacter("{\"name\":\"a\",\"legs\":12}"))
			.containsExactly(new Walker("a", 12));
		assertThat(Previewing.of(Deduced.class).inChunks("{\"name\":\"a\",\"song\":\"tw"))
			.containsExactly(new Singer("a", "tw"));
	}

	@Test
	void wrappedVariantIsPreviewedFromItsOpener() {
		assertThat(Previewing.of(Wrapped.class).byCharacter("{\"cat\":{\"name\":\"a\"}}"))
			.containsExactly(new Kit(null), new Kit(""), new Kit("a"));
	}

	@Test
	void requiredPropertiesAreNullOrZeroUntilTheyCome() {
		assertThat(Previewing.of(Needy.class).byCharacter("{\"count\":12,\"title\":\"a\"}"))
			.containsExactly(new Needy(null, 0), new Needy(null, 12), new Needy("", 12), new Needy("a", 12));
	}

	@Test
	void kotlinTextThatCannotBeNullIsEmptyUntilItComes() {
		assertThat(Previewing.of(Parcel.class).inChunks("{\"id\":1", "2,", "\"label\":\"a"))
			.containsExactly(new Parcel(0, "", null, 1), new Parcel(12, "", null, 1), new Parcel(12, "a", null, 1));
	}

	@Test
	void kotlinContainersAndObjectsThatCannotBeNullAreEmptyToo() {
		Previewing<Crate> crates = new Previewing<>(Crate.class,
				JsonExtractorOutputGuardrail.builder(Crate.class).build(), Calls.BARE);
		assertThat(crates.inChunks("{\"id\":1")).containsExactly(new Crate(0, List.of(), Map.of(), new Needy(null, 0)));
	}

	@Test
	void previewFollowsThoseThatTheConstructorRefused() {
		assertThat(Previewing.of(Picky.class).byCharacter("{\"name\":\"abc\"}")).extracting(Picky::name)
			.containsExactly("ab", "abc");
	}

	@Test
	void envelopeIsOpenedButNotDemanded() {
		Previewing<List<Integer>> numbers = Previewing.<List<Integer>>of(new TypeReference<>() {
		}).under("values");
		assertThat(numbers.byCharacter("So {\"values\": [12, 3]}")).containsExactly(List.of(), List.of(12),
				List.of(12, 3));
		assertThat(numbers.inChunks("[12, 3")).containsExactly(List.of(12));
	}

	@Test
	void optionalIsPreviewedOnlyWhenPresent() {
		Previewing<Optional<Town>> previews = Previewing.<Optional<Town>>of(new TypeReference<>() {
		}).under("value");
		assertThat(previews.inChunks("{\"value\":{\"name\":\"Pa")).containsExactly(Optional.of(new Town("Pa", 0)));
		assertThat(previews.byCharacter("{\"value\": null}")).isEmpty();
	}

	@Test
	void scalarHasNoPreviews() {
		assertThat(Previewing.of(String.class).under("value").byCharacter("{\"value\":\"abc\"}")).isEmpty();
	}

	@Test
	void previewsShareNothing() {
		List<JsonNode> previews = Previewing.of(JsonNode.class).inChunks("{\"a\":[1],", "\"b\":2}");
		assertThat(previews.get(1).get("a")).isEqualTo(previews.get(0).get("a")).isNotSameAs(previews.get(0).get("a"));
	}

	@Test
	void limitsEndThePreviews() {
		assertThat(TOWNS.limitedTo(11, 128).byCharacter("{\"name\":\"Paris\"}")).last().isEqualTo(new Town("Pa", 0));
		assertThat(Previewing.of(JsonNode.class).limitedTo(100, 2).byCharacter("{\"a\":{\"b\":{\"c\":{\"d\":1}}}}"))
			.last()
			.hasToString("{\"a\":{}}");
	}

	@Test
	void shortAnswerIsPreviewedAtEveryChunkEvenAfterLongReasoning() {
		String reply = "<think>" + "{\"name\":\"x\"}".repeat(5000) + "</think> {\"name\":\"" + "a".repeat(4000);
		assertThat(TOWNS.cut(reply, List.of(4))).hasSizeGreaterThanOrEqualTo(1000);
	}

	@Test
	void longAnswerIsThinnedOutButEndsWhole() {
		List<Town> previews = TOWNS.cut("{\"name\":\"" + "a".repeat(400_000) + "\"}", List.of(4));
		assertThat(previews.stream().mapToLong((town) -> town.name().length()).sum()).isLessThan(40 * 400_000);
		assertThat(previews).filteredOn((town) -> town.name().length() > 40_000).hasSizeBetween(50, 100);
		assertThat(previews.get(previews.size() - 1).name()).hasSize(400_000);
	}

	@Test
	void refusedPreviewsAreThinnedOutToo() {
		Refuser.SEEN.set(0);
		assertThat(Previewing.of(Refuser.class).cut("{\"name\":\"" + "a".repeat(400_000), List.of(4))).isEmpty();
		assertThat(Refuser.SEEN).hasValueBetween(400_000, 40 * 400_000);
	}

	record Town(String name, int size) {
	}

	enum Level {

		LOW, LOWER

	}

	record Code(int number) {

		@JsonCreator(mode = JsonCreator.Mode.DELEGATING)
		static Code parse(String text) {
			return new Code(Integer.parseInt(text));
		}

	}

	record Parsed(Level level, LocalDate day, List<Code> codes, Object any) {
	}

	record Box<T>(T content) {
	}

	@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type", defaultImpl = Stray.class)
	@JsonSubTypes(@JsonSubTypes.Type(value = Cat.class, name = "cat"))
	interface Tagged {

	}

	record Cat(String name) implements Tagged {
	}

	record Stray(String name) implements Tagged {
	}

	@JsonTypeInfo(use = JsonTypeInfo.Id.DEDUCTION, defaultImpl = Singer.class)
	@JsonSubTypes({ @JsonSubTypes.Type(Walker.class), @JsonSubTypes.Type(Singer.class) })
	interface Deduced {

	}

	record Walker(String name, int legs) implements Deduced {
	}

	record Singer(String name, String song) implements Deduced {
	}

	@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, include = JsonTypeInfo.As.WRAPPER_OBJECT)
	@JsonSubTypes(@JsonSubTypes.Type(value = Kit.class, name = "cat"))
	interface Wrapped {

	}

	record Kit(String name) implements Wrapped {
	}

	record Needy(@JsonProperty(required = true) @JsonAlias("title") String name,
			@JsonProperty(required = true) int count) {
	}

	/** What a data class looks like, whose properties Jackson takes for required. */
	@Metadata
	record Crate(int id, @JsonProperty(required = true) List<String> tags,
			@JsonProperty(required = true) Map<String, String> labels, @JsonProperty(required = true) Needy content) {
	}

	record Picky(String name) {

		Picky {
			if (name.length() < 2) {
				throw new IllegalArgumentException("too short");
			}
		}

	}

	record Refuser(String name) {

		static final AtomicLong SEEN = new AtomicLong();

		Refuser {
			if (SEEN.addAndGet(name.length()) >= 0) {
				throw new IllegalStateException("never");
			}
		}

	}

}
