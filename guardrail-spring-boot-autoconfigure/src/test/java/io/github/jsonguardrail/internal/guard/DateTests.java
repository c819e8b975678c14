package io.github.jsonguardrail.internal.guard;

import java.lang.reflect.Type;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Calendar;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Optional;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.KeyDeserializer;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import com.fasterxml.jackson.datatype.jsr310.deser.LocalDateDeserializer;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.support.Replies;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

import static org.assertj.core.api.Assertions.assertThat;

class DateTests {

	private static final JsonExtractorOutputGuardrail<Object> STRICT = builder(Dates.class).strict(true).build();

	private static final JsonExtractorOutputGuardrail<Object> REPAIR = builder(Dates.class).repair(true).build();

	private static JsonExtractorOutputGuardrail.Builder<Object> builder(Type type) {
		return JsonExtractorOutputGuardrail.builder(type).addModule(new JavaTimeModule()).addModule(new Jdk8Module());
	}

	private static String reply(String property, String value) {
		return Replies.json("{`" + property + "`: " + value + "}");
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', textBlock = """
			iso      | `2031-02-30`                | `2032-02-29`
			dotted   | `30.02.2031`                | `28.02.2031`
			dotted   | `31.04.2031`                | `30.04.2031`
			many     | [`29.02.2031`]              | [`29.02.2032`]
			maybe    | `31 Jun 2031`               | `30 Jun 2031`
			local    | `30.02.2031 10:00`          | `28.02.2031 10:00`
			offset   | `30.02.2031 23:30 -05:00`   | `28.02.2031 23:30 -05:00`
			instant  | `2031-02-30T10:00:00Z`      | `2031-02-28T23:30:00-05:00`
			legacy   | `2031-02-30`                | `2031-02-28`
			legacy   | `2031-13-01T10:00:00Z`      | `2031-12-01T10:00:00.250+01:00`
			legacy   | `2031-02-03T25:00:00Z`      | `2031-02-03T23:59:59Z`
			legacy   | `Sun, 30 Feb 2031 10:00:00 GMT` | `Fri, 28 Feb 2031 10:00:00 GMT`
			legacy   | 20310203                    | `2031-02-03`
			legacy   | `20310203`                  | `2031-02-03`
			slashed  | `02/30/2031`                | `02/28/2031`
			slashed  | `23/01/2031`                | `1/23/2031`
			slashed  | `01/23/31`                  | `01/23/1931`
			calendar | `2031-04-31`                | `2031-04-30`
			byDay    | {`2031-02-30`: 1}           | {`2031-02-28`: 1}
			byDay    | {`20310228`: 1}             | {}
			""")
	void strictTakesOnlyADayThatExists(String property, String wrong, String right) {
		assertThat(Replies.problems(STRICT, reply(property, wrong))).singleElement().satisfies((problem) -> {
			assertThat(problem.kind()).isEqualTo(Problem.Kind.WRONG_TYPE);
			assertThat(problem.path()).startsWith("$." + property);
		});
		assertThat(Replies.read(STRICT, reply(property, right))).isNotNull();
	}

	@Test
	void strictKnowsAFormThatOnlyADeserializerHas() {
		assertThat(Replies.read(STRICT, reply("ownKeys", "{`today`: 1}"))).isNotNull();
		JsonExtractorOutputGuardrail<Object> guardrail = JsonExtractorOutputGuardrail.builder((Type) Dates.class)
			.addModule(new Jdk8Module())
			.addModule(new JavaTimeModule().addDeserializer(LocalDate.class,
					new LocalDateDeserializer(DateTimeFormatter.ofPattern("d.M.yyyy"))))
			.strict(true)
			.build();
		assertThat(Replies.read(guardrail, reply("iso", "`30.4.2030`"))).isNotNull();
		assertThat(Replies.read(guardrail, reply("iso", "`31.4.2030`"))).isNull();
	}

	@Test
	void plainMapperStaysLenient() {
		assertThat(Replies.read(new JsonExtractorOutputGuardrail<>(Legacy.class), reply("day", "`2031-02-30`")))
			.isEqualTo(new Legacy(Date.from(Instant.parse("2031-03-02T00:00:00Z"))));
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', textBlock = """
			iso     | `23-01-2031`   | `2031-01-23`
			iso     | `1/23/2031`    | `2031-01-23`
			iso     | `23. 1. 2031`  | `2031-01-23`
			iso     | `04/04/2031`   | `2031-04-04`
			iso     | `2031/3/4`     | `2031-03-04`
			iso     | `2031年3月4日`  | `2031-03-04`
			dotted  | `2031-03-04`   | `04.03.2031`
			dotted  | `03.04.2031`   | `03.04.2031`
			many    | [`01.02.2031`, `12/31/2031`] | [`01.02.2031`, `31.12.2031`]
			legacy  | `23.01.2031`   | `2031-01-23`
			slashed | `23/01/2031`   | `01/23/2031`
			""")
	void repairMendsADateWithOneReading(String property, String written, String meant) {
		assertThat(Replies.read(REPAIR, reply(property, written))).isNotNull()
			.isEqualTo(Replies.read(STRICT, reply(property, meant)));
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', textBlock = """
			iso     | `03/04/2031`
			iso     | `23-01-31`
			iso     | `30/02/2031`
			iso     | `2031-23-01`
			iso     | `23-01/2031`
			iso     | `23-01-2031 or 24-01-2031`
			dotted  | `03/04/2031`
			local   | `23-01-2031`
			instant | `23-01-2031`
			""")
	void repairGuessesNoDate(String property, String written) {
		assertThat(Replies.problems(REPAIR, reply(property, written))).singleElement()
			.asString()
			.contains(Replies.json(written));
	}

	@ParameterizedTest
	@ValueSource(strings = { "23-01-2031", "{\"value\": \"23-01-2031\"}" })
	void dateAloneIsMendedOnlyWithRepair(String reply) {
		assertThat(Replies.read(builder(LocalDate.class).repair(true).build(), reply))
			.isEqualTo(LocalDate.of(2031, 1, 23));
		assertThat(Replies.read(builder(LocalDate.class).build(), reply)).isNull();
	}

	@Test
	void textThatLooksLikeADateIsLeftAlone() {
		Dates dates = (Dates) Replies.read(REPAIR, Replies.json("{`text`: `23-01-2031`, `iso`: `23-01-2031`}"));
		assertThat(dates.text()).isEqualTo("23-01-2031");
	}

	record Dates(@Nullable LocalDate iso, @JsonFormat(pattern = "dd.MM.yyyy") @Nullable LocalDate dotted,
			@JsonFormat(pattern = "dd.MM.yyyy") @Nullable List<LocalDate> many,
			@JsonFormat(pattern = "d MMM yyyy", locale = "en") Optional<LocalDate> maybe,
			@JsonFormat(pattern = "dd.MM.yyyy HH:mm") @Nullable LocalDateTime local,
			@JsonFormat(pattern = "dd.MM.yyyy HH:mm XXX") @Nullable OffsetDateTime offset, @Nullable Instant instant,
			@Nullable Date legacy, @JsonFormat(pattern = "MM/dd/yyyy") @Nullable Date slashed,
			@Nullable Calendar calendar, @Nullable Map<Date, Integer> byDay,
			@JsonDeserialize(keyUsing = AnyDay.class) @Nullable Map<LocalDate, Integer> ownKeys,
			@Nullable String text) {
	}

	record Legacy(Date day) {
	}

	static class AnyDay extends KeyDeserializer {

		@Override
		public Object deserializeKey(String key, DeserializationContext context) {
			return LocalDate.EPOCH;
		}

	}

}
