package io.github.jsonguardrail.internal.guard;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.jsonguardrail.internal.json.Excerpts;
import io.github.jsonguardrail.internal.json.JsonPath;
import io.github.jsonguardrail.internal.json.JsonText;
import io.github.jsonguardrail.internal.reply.Candidate;
import io.github.jsonguardrail.internal.reply.Findings;
import io.github.jsonguardrail.internal.shape.Node;
import io.github.jsonguardrail.internal.shape.Property;
import io.github.jsonguardrail.internal.shape.Shape;
import io.github.jsonguardrail.internal.shape.ShapeVisitor;
import io.github.jsonguardrail.internal.shape.Slot;
import io.github.jsonguardrail.internal.shape.Struct;
import io.github.jsonguardrail.internal.shape.jackson.NumberLimit;
import io.github.jsonguardrail.problem.Problem.Kind;

/**
 * Finds each place where one answer does not fit its {@link Shape}. Jackson stops at the
 * first such place, and passes over those where it changes a value or makes one up.
 */
final class Diagnosis implements ShapeVisitor {

	private final String json;

	private final ObjectMapper mapper;

	private final Rigor rigor;

	/**
	 * Whether to report unknown keys and JSON of another form. Where Jackson has bound
	 * those, the type has asked for it, as with a second creator.
	 */
	private final boolean reportsOtherForms;

	/**
	 * Whether to report an object with none of its properties. A tool's arguments are not
	 * bound yet, and their specification says what they need.
	 */
	private final boolean reportsEmptyObjects;

	private final Findings findings;

	private final List<JsonPath> problemPaths = new ArrayList<>();

	private final JsonEdits salvaged;

	/** Where the last object ends to which a missing property was added. */
	private int lastCompleted = -1;

	Diagnosis(ObjectMapper mapper, Candidate candidate, Rigor rigor, Findings findings) {
		this.json = candidate.json();
		this.mapper = mapper;
		this.rigor = rigor;
		this.reportsOtherForms = candidate.value() == null || rigor == Rigor.STRICT;
		this.reportsEmptyObjects = candidate.value() != null || candidate.bindingFailure() != null;
		this.findings = findings;
		this.salvaged = new JsonEdits(this.json);
	}

	/** Returns the places at which this diagnosis has found a problem. */
	List<JsonPath> problemPaths() {
		return this.problemPaths;
	}

	/** Returns the JSON with null for each value that has a problem or is missing. */
	String salvagedJson() {
		return this.salvaged.result();
	}

	@Override
	public boolean isDone() {
		return this.findings.isFull();
	}

	@Override
	public boolean visit(Node node) throws IOException {
		checkKey(node);
		checkPosition(node);
		if (node.token() != JsonToken.VALUE_NULL) {
			return checkValue(node);
		}
		if (!this.rigor.acceptsNull(node.slot())) {
			report(new FormProblem(node.path(), Kind.NULL_VALUE,
					"expected " + expected(node.shape()) + ", got null" + withoutInvention(node.slot())));
		}
		return false;
	}

	@Override
	public void visitAbsent(Node node) {
		Property property = Objects.requireNonNull(node.property());
		if (property.required() || (isNeeded(node, property) && !hasDefault(node, property))) {
			boolean offersNull = this.rigor == Rigor.EXACT && node.slot().acceptsNull();
			report(FormProblem.missing(node.path(), expected(node.shape())
					+ (offersNull ? ", or null where there is none" : withoutInvention(node.slot()))));
			if (node.token() == JsonToken.END_OBJECT) {
				addNull(property, node.offset());
			}
		}
	}

	/**
	 * Returns whether an absent property must be there. That is so where it cannot be
	 * null, and in an object such as {@code {}} wherever it is not marked optional.
	 */
	private boolean isNeeded(Node absent, Property property) {
		if (this.rigor != Rigor.EXACT) {
			return this.rigor == Rigor.STRICT && property.expected();
		}
		return absent.slot().forbidsNull() || (this.reportsEmptyObjects && property.expected()
				&& property.accessor() != null && !Objects.requireNonNull(absent.parent()).isFilled());
	}

	/**
	 * Returns whether a property has a default. For a class that has no empty instance to
	 * read defaults from, the value that was just bound shows it.
	 */
	private static boolean hasDefault(Node absent, Property property) {
		return property.defaulted() || Property.isDefault(absent.value());
	}

	private String withoutInvention(Slot slot) {
		return (this.rigor == Rigor.EXACT && slot.forbidsNull()) ? "; take it from the input, and do not make one up"
				: "";
	}

	private void addNull(Property property, int end) {
		boolean isFirst = end != this.lastCompleted
				&& this.json.charAt(JsonText.skipSpaceBack(this.json, end) - 1) == '{';
		this.salvaged.insert(end, (isFirst ? "" : ",") + JsonText.quote(property.name()) + ":null");
		this.lastCompleted = end;
	}

	private void checkPosition(Node node) {
		Node array = node.parent();
		if (this.reportsOtherForms && array != null && node.property() == null
				&& array.shape() instanceof Shape.Tuple tuple && tuple.fields() instanceof Struct struct
				&& !struct.accepts("")) {
			report(new FormProblem(node.path(), Kind.UNKNOWN_PROPERTY,
					"this element is not allowed; the array has only " + struct.properties().size()));
		}
	}

	private void checkKey(Node node) {
		String key = node.path().key();
		Node object = node.parent();
		if (key == null || object == null) {
			return;
		}
		if (node.isRepeated()) {
			report(new FormProblem(node.path(), Kind.DUPLICATE_KEY, "this key is given more than once"));
		}
		if (this.reportsOtherForms && object.shape() instanceof Struct struct && !struct.accepts(key)) {
			report(new FormProblem(node.path(), Kind.UNKNOWN_PROPERTY,
					"this property is not allowed; the properties are "
							+ quoted(struct.properties().stream().map(Property::name), ", ")));
		}
		if (this.rigor != Rigor.PLAIN && object.shape() instanceof Shape.Mapping mapping
				&& mapping.key() instanceof Shape.Scalar scalar && !isExactKey(scalar, key)) {
			report(new FormProblem(node.path(), Kind.WRONG_TYPE,
					(scalar.meaning() == Shape.Scalar.Meaning.DATE)
							? "expected a date that exists as this key (" + scalar.hint() + ")"
							: "expected " + scalar.expected() + " as this key"));
		}
	}

	/**
	 * Returns whether a map's key binds to what was written, as a text or a constant
	 * always does.
	 */
	private boolean isExactKey(Shape.Scalar scalar, String key) {
		if (scalar.meaning() == Shape.Scalar.Meaning.TEXT || !scalar.constants().isEmpty()) {
			return true;
		}
		if (scalar.meaning() == Shape.Scalar.Meaning.NUMBER && NumberLimit.isExceededBy(key)) {
			// Binding fails, and names the limit.
			return true;
		}
		if (scalar.meaning() == Shape.Scalar.Meaning.DATE) {
			return scalar.binder().day(key) != null;
		}
		try (JsonParser parser = this.mapper.createParser(JsonText.quote(key))) {
			JsonToken token = parser.nextToken();
			Object value = scalar.binder().bind(parser);
			return value != null && new Exactness(scalar, token, key).objectionTo(value) == null;
		}
		catch (IOException | RuntimeException ex) {
			return false;
		}
	}

	/** Returns whether to go on into the value. */
	private boolean checkValue(Node node) throws IOException {
		Shape shape = node.shape();
		FormProblem problem = null;
		if (shape instanceof Shape.Scalar scalar) {
			problem = new ScalarCheck(node, scalar, this.rigor).findProblem();
		}
		else if (!this.reportsOtherForms) {
			return true;
		}
		else if (shape instanceof Shape.Unbindable unbindable) {
			problem = new FormProblem(node.path(), Kind.UNBINDABLE_TYPE, unbindable.reason());
		}
		else if (!node.fitsShape()) {
			problem = FormProblem.unexpected(node, Kind.WRONG_TYPE, expected(shape), "");
		}
		else if (!node.isScalar() && shape instanceof Shape.Choice choice) {
			problem = noVariant(node, choice);
		}
		else if (!node.isScalar() && shape instanceof Shape.Tuple tuple
				&& tuple.fields() instanceof Shape.Choice choice) {
			problem = unknownTag(node, choice, node.path().index(0));
		}
		if (problem != null) {
			report(problem);
			this.salvaged.replace(node.cut(), "null");
		}
		return problem == null;
	}

	private static FormProblem noVariant(Node node, Shape.Choice choice) throws IOException {
		String tag = choice.tag();
		if (tag == null) {
			return new FormProblem(node.path(), Kind.WRONG_TYPE,
					"the keys of this object match none of the allowed forms");
		}
		JsonPath owner = choice.external() ? Objects.requireNonNull(node.parent()).path() : node.path();
		return unknownTag(node, choice, owner.key(tag));
	}

	private static FormProblem unknownTag(Node node, Shape.Choice choice, JsonPath tagPath) throws IOException {
		String allowed = quoted(choice.variants().keySet().stream(), " or ");
		String name = node.tag();
		return (name == null) ? FormProblem.missing(tagPath, allowed) : new FormProblem(tagPath, Kind.UNKNOWN_CONSTANT,
				"expected " + allowed + ", got " + Excerpts.quote(name));
	}

	private static String expected(Shape shape) {
		if (shape instanceof Shape.Scalar scalar) {
			return scalar.expected();
		}
		if (shape.isArray()) {
			return "an array";
		}
		return (shape instanceof Shape.Any) ? "a value" : "an object";
	}

	private static String quoted(Stream<String> names, String separator) {
		return names.map(JsonText::quote).collect(Collectors.joining(separator));
	}

	void report(FormProblem problem) {
		this.problemPaths.add(problem.path());
		problem.addTo(this.findings);
	}

}
