package io.github.jsonguardrail.internal.guard;

import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Year;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.jsonguardrail.internal.guard.grounding.Passage;
import io.github.jsonguardrail.internal.guard.grounding.SoughtValue;
import io.github.jsonguardrail.internal.guard.grounding.Spellings;
import io.github.jsonguardrail.internal.guard.grounding.ValueSearch;
import io.github.jsonguardrail.internal.json.Excerpts;
import io.github.jsonguardrail.internal.json.JsonPath;
import io.github.jsonguardrail.internal.reply.BindingFailures;
import io.github.jsonguardrail.internal.reply.Candidate;
import io.github.jsonguardrail.internal.reply.Citation;
import io.github.jsonguardrail.internal.reply.Findings;
import io.github.jsonguardrail.internal.shape.Node;
import io.github.jsonguardrail.internal.shape.Property;
import io.github.jsonguardrail.internal.shape.Shape;
import io.github.jsonguardrail.internal.shape.Shape.Scalar.JsonType;
import io.github.jsonguardrail.internal.shape.Shape.Scalar.Meaning;
import io.github.jsonguardrail.internal.shape.ShapeVisitor;
import io.github.jsonguardrail.internal.shape.ShapeWalker;
import io.github.jsonguardrail.internal.shape.Slot;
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
record VerbatimCheck(ObjectMapper mapper, Slot answer, Spellings spellings) implements Check {

	private static final String MISSING_TEXT = " is not in the input; copy one unbroken passage word for word,"
			+ " and add or leave out nothing";

	private static final String MISSING_NUMBER = " is not in the input; give a number that the input states, and do not compute or guess one";

	private static final String MISSING_DATE = " is not in the input; give a date that the input states, and do not compute or guess one";

	/** Without this, a reprompt would demand a value that the input may not have. */
	private static final String OR_NULL = "; where the input has no such value, write null";

	/** This hint is in the problem's message, so that the log line has it. */
	private static final String WITHOUT_ICU = " (numbers in words are not read, since com.ibm.icu:icu4j, or ICU4J,"
			+ " is not on the class path)";

	private static final String BLANK = "is blank; copy the value from the input";

	private static final String DOUBT_MISSING = " was not found in the text";

	private static final String DOUBT_WITHOUT_ICU = ", but numbers that are written in words were not looked at";

	private static final String DOUBT_MEDIA = DOUBT_MISSING + ", and the attached media could not be searched";

	private static final String DOUBT_AMBIGUOUS = " is only one of two ways to read ";

	/**
	 * Values are looked up in batches of at least this size, which bounds their memory.
	 */
	private static final int MIN_BATCH_SIZE = 100_000;

	/** Each batch reads the input again, so a long input gets larger batches. */
	private static final int INPUT_LENGTH_PER_VALUE = 10;

	/**
	 * Loading the words of some locales takes up to a second, so all checks share them.
	 */
	private static final BoundedCache<List<Locale>, Spellings> SPELLINGS = new BoundedCache<>(32);

	/**
	 * Returns the check of an answer, or null where nothing in it is {@code @Verbatim}.
	 * @param locales whose spellings of numbers and dates count, or none for any
	 */
	public static @Nullable VerbatimCheck of(ObjectMapper mapper, Slot answer, List<Locale> locales) {
		if (answer.selfAndInner().noneMatch(Slot::verbatim)) {
			return null;
		}
		return new VerbatimCheck(mapper, answer, SPELLINGS.get(List.copyOf(locales), () -> new Spellings(locales)));
	}

	@Override
	public void check(Candidate candidate, Input input, Findings findings) {
		if (!input.isKnown()) {
			return;
		}
		Lookup lookup = new Lookup(input, findings, this.spellings);
		try {
			ShapeWalker.walk(this.mapper, this.answer, candidate.json(), candidate.value(), lookup);
		}
		catch (IOException ex) {
			findings.add(BindingFailures.translate(ex));
		}
		lookup.finishBatch();
	}

	/**
	 * Looks up the values of one answer, and reports them.
	 */
	private static final class Lookup implements ShapeVisitor {

		private final Input input;

		private final Findings findings;

		private final Spellings spellings;

		private final List<Claim> claims = new ArrayList<>();

		private ValueSearch search;

		Lookup(Input input, Findings findings, Spellings spellings) {
			this.input = input;
			this.findings = findings;
			this.spellings = spellings;
			this.search = new ValueSearch(spellings, mayDoubt());
		}

		/**
		 * A tool's argument is in the input or is rejected, even where a person approves.
		 */
		private boolean mayDoubt() {
			return this.findings.acceptsDoubts() && !this.input.isForTool();
		}

		@Override
		public boolean visit(Node node) throws IOException {
			if (node.slot().verbatim() && node.isScalar()) {
				if (ValueSearch.isBlank(node.text())) {
					checkBlank(node);
				}
				else {
					claim(node);
				}
			}
			return true;
		}

		/** A blank quotes nothing, so it passes only where null would. */
		private void checkBlank(Node node) {
			Property property = node.property();
			boolean isArgument = this.input.isForTool() && JsonPath.ROOT.equals(node.path().parent());
			boolean needed = node.slot().nulls() != Slot.Nulls.ACCEPTED
					|| (property != null && (property.required() || isArgument));
			if (needed && !node.slot().nullable() && !this.findings.hasProblemAround(node.path())) {
				this.findings.add(node.path(), Problem.Kind.NULL_VALUE, BLANK);
			}
		}

		private void claim(Node node) throws IOException {
			SoughtValue value = switch (node.meaning()) {
				case NUMBER -> addNumber(node);
				case DATE -> addDate(node);
				default -> this.search.addText(node.text(), node.path());
			};
			// A number or date that does not bind needs no second problem.
			if (value == null && this.findings.hasProblemAround(node.path())) {
				return;
			}
			// A slot of unknown shape counts as nullable, but the model must not be told
			// so.
			boolean nullable = node.slot().nullable() && node.shape() instanceof Shape.Scalar;
			this.claims.add(new Claim(node.path(), node.text(), node.meaning(), nullable, value));
			if (this.claims.size() % MIN_BATCH_SIZE == 0 && isBatchFull()) {
				finishBatch();
			}
		}

		private boolean isBatchFull() {
			return this.claims.size() >= this.input.texts().length(this.input.isForTool()) / INPUT_LENGTH_PER_VALUE;
		}

		private @Nullable SoughtValue addNumber(Node node) throws IOException {
			BigDecimal number = node.number();
			// Binding makes 1 of 1.5 for an int. That is a problem already, so 1 is not
			// looked for.
			if (number == null || (this.findings.hasProblemAround(node.path()) && !isWrittenAs(number, node.text()))) {
				return null;
			}
			if (node.bind() instanceof Year year) {
				return this.search.addYear(year, node.path());
			}
			boolean integer = node.shape() instanceof Shape.Scalar scalar && scalar.jsonType() == JsonType.INTEGER;
			return this.search.addNumber(number, integer, node.path());
		}

		private static boolean isWrittenAs(BigDecimal number, String text) {
			try {
				return number.compareTo(new BigDecimal(text.strip())) == 0;
			}
			catch (NumberFormatException ex) {
				return false;
			}
		}

		private @Nullable SoughtValue addDate(Node node) throws IOException {
			LocalDate day = node.day();
			return (day != null) ? this.search.addDate(day, timeOf(node), node.path()) : null;
		}

		/** Binding may move a time to another zone, so it is read as it is written. */
		private static LocalTime timeOf(Node node) throws IOException {
			try {
				Object bound = node.bind();
				if (bound instanceof LocalDateTime local) {
					return local.toLocalTime();
				}
				return (bound instanceof LocalDate) ? LocalTime.MIDNIGHT : ValueSearch.timeIn(node.text());
			}
			catch (IOException | RuntimeException ex) {
				// A value that does not bind has its problem from the check of the form.
				return LocalTime.MIDNIGHT;
			}
		}

		void finishBatch() {
			if (this.claims.isEmpty()) {
				return;
			}
			this.input.texts().search(this.search, this.input.isForTool());
			this.claims.forEach(this::report);
			this.claims.clear();
			this.search = new ValueSearch(this.spellings, mayDoubt());
		}

		private void report(Claim claim) {
			SoughtValue value = claim.value();
			Passage passage = (value != null) ? value.passage() : null;
			if (value == null || passage == null) {
				reportMissing(claim);
			}
			else if (mayDoubt()) {
				this.findings.addEvidence(new Citation(claim.path(), passage.source(), passage.start(), passage.end(),
						this.input.texts().isArgument(passage.source())));
				if (value.isAmbiguous()) {
					// The model cannot know better, so a reprompt would be wasted.
					doubt(claim, DOUBT_AMBIGUOUS
							+ Excerpts.quote(passage.source().substring(passage.start(), passage.end())));
				}
			}
		}

		private void reportMissing(Claim claim) {
			if (this.input.texts().hasMedia(this.input.isForTool()) && mayDoubt()) {
				// The value may well be in the image, so a reprompt would be wasted.
				doubt(claim, DOUBT_MEDIA);
			}
			else if (this.findings.hasRoomForDoubts()) {
				this.findings.addUngrounded(claim.path(), claim.problemMessage(this.spellings),
						claim.doubtMessage(this.spellings));
			}
		}

		private void doubt(Claim claim, String reason) {
			if (this.findings.hasRoomForDoubts()) {
				this.findings.addDoubt(new Problem(claim.path().toString(), Problem.Kind.CONSTRAINT,
						Excerpts.quote(claim.written()) + reason));
			}
		}

	}

	/**
	 * A value that the answer says it took from the input.
	 *
	 * @param path where it is in the answer
	 * @param written the value as the answer has it
	 * @param meaning whether it is a text, a number or a date
	 * @param nullable whether the model may write null instead
	 * @param value what the search finds, or null for an impossible value such as 30
	 * February
	 */
	private record Claim(JsonPath path, String written, Meaning meaning, boolean nullable,
			@Nullable SoughtValue value) {

		/** Returns what the model is told if the value is not found. */
		String problemMessage(Spellings spellings) {
			String missing = switch (this.meaning) {
				case NUMBER -> MISSING_NUMBER;
				case DATE -> MISSING_DATE;
				default -> MISSING_TEXT;
			};
			return Excerpts.quote(this.written) + missing + (this.nullable ? OR_NULL : "")
					+ (lacksIcu(spellings) ? WITHOUT_ICU : "");
		}

		/** Returns what a reviewer is told if the value is not found. */
		String doubtMessage(Spellings spellings) {
			return Excerpts.quote(this.written) + DOUBT_MISSING + (lacksIcu(spellings) ? DOUBT_WITHOUT_ICU : "");
		}

		private boolean lacksIcu(Spellings spellings) {
			return (this.meaning == Meaning.NUMBER || this.meaning == Meaning.DATE) && !spellings.readsWords();
		}

	}

}
