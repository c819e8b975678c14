package io.github.jsonguardrail.internal.check;

import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.jsonguardrail.Evidence;
import io.github.jsonguardrail.internal.grounding.Passage;
import io.github.jsonguardrail.internal.grounding.Spellings;
import io.github.jsonguardrail.internal.grounding.ValueSearch;
import io.github.jsonguardrail.internal.json.Excerpts;
import io.github.jsonguardrail.internal.json.JsonPath;
import io.github.jsonguardrail.internal.read.BindingFailures;
import io.github.jsonguardrail.internal.shape.Node;
import io.github.jsonguardrail.internal.shape.Shape;
import io.github.jsonguardrail.internal.shape.Shape.Scalar.Meaning;
import io.github.jsonguardrail.internal.shape.ShapeWalker;
import io.github.jsonguardrail.internal.shape.Slot;
import io.github.jsonguardrail.internal.verdict.Candidate;
import io.github.jsonguardrail.internal.verdict.Findings;
import io.github.jsonguardrail.problem.Problem;
import org.jspecify.annotations.Nullable;

/**
 * Checks that each {@code @Verbatim} value occurs in the input, and says where. It reads
 * the JSON and not the bound value, which the developer's own code may have changed.
 * Thread-safe.
 *
 * @param mapper the mapper whose limits hold for the JSON
 * @param answer what the JSON stands for: an answer, a tool's arguments or a schema
 * @param spellings how the input may write numbers and dates
 */
public record VerbatimCheck(ObjectMapper mapper, Slot answer, Spellings spellings) implements Check {

	private static final String MISSING_TEXT = " is not in the input; copy one unbroken passage word for word,"
			+ " and add or leave out nothing";

	private static final String MISSING_NUMBER = " is not in the input; give a number that the input states, and do not compute or guess one";

	private static final String MISSING_DATE = " is not in the input; give a date that the input states, and do not compute or guess one";

	/** Without this, a reprompt would demand a value that the input may not have. */
	private static final String OR_NULL = "; where the input has no such value, write null";

	/** It is part of the problem, so that the log line and the doubt both have it. */
	private static final String WITHOUT_ICU = " (numbers in words are not read, since com.ibm.icu:icu4j, or ICU4J,"
			+ " is not on the class path)";

	/** No input has a number such as NaN, or a day such as 30 February. */
	private static final ValueSearch.Result UNREADABLE = () -> null;

	/**
	 * Returns the check of an answer, or null where nothing in it is {@code @Verbatim}.
	 * @param locales whose spellings of numbers and dates count, or none for any
	 */
	public static @Nullable VerbatimCheck of(ObjectMapper mapper, Slot answer, List<Locale> locales) {
		return answer.selfAndInner().anyMatch(Slot::verbatim) ? new VerbatimCheck(mapper, answer, Spellings.of(locales))
				: null;
	}

	@Override
	public void check(Candidate candidate, Input input, Findings findings) {
		if (!input.isKnown()) {
			return;
		}
		ValueSearch search = new ValueSearch(this.spellings);
		List<Claim> claims = new ArrayList<>();
		try {
			ShapeWalker.walk(this.mapper, this.answer, candidate.json(), candidate.value(), (node) -> {
				Claim claim = (node.slot().verbatim() && node.isScalar()) ? claimOf(node, search) : null;
				// A number or date that does not bind needs no second problem.
				if (claim != null && !(claim.result() == UNREADABLE && findings.hasProblemAround(node.path()))) {
					claims.add(claim);
				}
				return true;
			});
		}
		catch (IOException ex) {
			findings.add(BindingFailures.translate(ex));
		}

		if (!claims.isEmpty()) {
			Sources sources = input.sources();
			search.run(sources.regions(findings.acceptsDoubts()));
			claims.forEach((claim) -> report(claim, sources, findings));
		}
	}

	/**
	 * Adds a value to the search. Returns null for a blank text, which quotes nothing.
	 */
	private @Nullable Claim claimOf(Node node, ValueSearch search) throws IOException {
		String text = node.text();
		if (ValueSearch.isBlank(text)) {
			return null;
		}
		String series = seriesOf(node.path());
		// JSON of no known form is nullable only because nothing is known of it.
		String orNull = (node.slot().nullable() && node.shape() instanceof Shape.Scalar) ? OR_NULL : "";
		if (node.meaning() == Meaning.NUMBER) {
			BigDecimal number = node.number();
			return new Claim(node.path(), text, withRemedy(MISSING_NUMBER + orNull),
					(number != null) ? search.addNumber(number, series) : UNREADABLE);
		}
		if (node.meaning() == Meaning.DATE) {
			LocalDate day = node.day();
			return new Claim(node.path(), text, withRemedy(MISSING_DATE + orNull),
					(day != null) ? search.addDate(day, series) : UNREADABLE);
		}
		return new Claim(node.path(), text, MISSING_TEXT + orNull, search.addText(text, series));
	}

	private String withRemedy(String complaint) {
		return this.spellings.readsWords() ? complaint : complaint + WITHOUT_ICU;
	}

	/** The values at {@code $.lines[0].sku} and {@code $.lines[1].sku} are one series. */
	private static String seriesOf(JsonPath path) {
		return path.steps()
			.stream()
			.map((step) -> (step.key() != null) ? "." + step.key() : "[]")
			.collect(Collectors.joining());
	}

	private static void report(Claim claim, Sources sources, Findings findings) {
		Passage passage = claim.result().passage();
		if (passage != null) {
			if (findings.acceptsDoubts()) {
				findings.addEvidence(
						new Evidence(claim.path().toString(), passage.source(), passage.start(), passage.end()));
			}
		}
		else if (sources.hasMedia() && findings.acceptsDoubts()) {
			// The value may well be in the image, so a reprompt would be wasted.
			findings.addDoubt(new Problem(claim.path().toString(), Problem.Kind.CONSTRAINT,
					Excerpts.quote(claim.written()) + " is not in the input's text, and its media cannot be searched"));
		}
		else {
			findings.addUngrounded(claim.path(), Excerpts.quote(claim.written()) + claim.complaint());
		}
	}

	/**
	 * A value that the answer says it took from the input.
	 *
	 * @param path where it is in the answer
	 * @param written the value as the answer has it
	 * @param complaint what the model is told after the value, if it is not found
	 * @param result what the search finds
	 */
	private record Claim(JsonPath path, String written, String complaint, ValueSearch.Result result) {
	}

}
