package io.github.jsonguardrail.internal.check;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import com.fasterxml.jackson.core.JsonToken;
import io.github.jsonguardrail.internal.json.Excerpts;
import io.github.jsonguardrail.internal.json.JsonPath;
import io.github.jsonguardrail.internal.json.JsonText;
import io.github.jsonguardrail.internal.shape.Node;
import io.github.jsonguardrail.internal.shape.Property;
import io.github.jsonguardrail.internal.shape.Shape;
import io.github.jsonguardrail.internal.shape.ShapeVisitor;
import io.github.jsonguardrail.internal.shape.Struct;
import io.github.jsonguardrail.internal.verdict.Findings;
import io.github.jsonguardrail.problem.Problem.Kind;

/**
 * Finds each place where one answer does not fit its {@link Shape}. Jackson stops at the
 * first such place, and passes over those that only {@code strict} objects to.
 */
final class Diagnosis implements ShapeVisitor {

	private final String json;

	private final boolean strict;

	private final Findings findings;

	private final List<JsonPath> faultyPaths = new ArrayList<>();

	private final JsonEdits salvaged;

	/** Where the last object ends to which a missing property was added. */
	private int lastCompleted = -1;

	Diagnosis(String json, boolean strict, Findings findings) {
		this.json = json;
		this.strict = strict;
		this.findings = findings;
		this.salvaged = new JsonEdits(json);
	}

	/** Returns the places at which this diagnosis has found a fault. */
	List<JsonPath> faultyPaths() {
		return this.faultyPaths;
	}

	/** Returns the JSON with null for each faulty or missing value. */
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
		if (this.strict && !node.slot().nullable()) {
			report(new Fault(node.path(), Kind.NULL_VALUE, "expected " + expected(node.shape()) + ", got null"));
		}
		return false;
	}

	@Override
	public void visitAbsent(Node node) {
		Property property = Objects.requireNonNull(node.property());
		if (this.strict ? property.expected() : property.required()) {
			report(Fault.missing(node.path(), expected(node.shape())));
			if (node.token() == JsonToken.END_OBJECT) {
				addNull(property, node.offset());
			}
		}
	}

	private void addNull(Property property, int end) {
		boolean isFirst = end != this.lastCompleted
				&& this.json.charAt(JsonText.skipSpaceBack(this.json, end) - 1) == '{';
		this.salvaged.insert(end, (isFirst ? "" : ",") + JsonText.quote(property.name()) + ":null");
		this.lastCompleted = end;
	}

	private void checkPosition(Node node) {
		Node array = node.parent();
		if (array != null && node.property() == null && array.shape() instanceof Shape.Tuple tuple
				&& tuple.fields() instanceof Struct struct && !struct.accepts("")) {
			report(new Fault(node.path(), Kind.UNKNOWN_PROPERTY,
					"this element is not allowed; the array has only " + struct.properties().size()));
		}
	}

	private void checkKey(Node node) {
		String key = node.path().key();
		Node object = node.parent();
		if (key == null || object == null) {
			return;
		}
		// A repeated key is named without strict too, since it makes binding fail where
		// it comes after the last component of a record.
		if (node.isRepeated()) {
			report(new Fault(node.path(), Kind.DUPLICATE_KEY, "this key is given more than once"));
		}
		if (object.shape() instanceof Struct struct && !struct.accepts(key)) {
			report(new Fault(node.path(), Kind.UNKNOWN_PROPERTY, "this property is not allowed; the properties are "
					+ quoted(struct.properties().stream().map(Property::name), ", ")));
		}
		if (this.strict && object.shape() instanceof Shape.Mapping mapping
				&& mapping.key() instanceof Shape.Scalar scalar && scalar.meaning() == Shape.Scalar.Meaning.DATE
				&& scalar.binder().day(key) == null) {
			report(new Fault(node.path(), Kind.WRONG_TYPE,
					"expected a date that exists as this key (" + scalar.hint() + ")"));
		}
	}

	/** Returns whether to go on into the value. */
	private boolean checkValue(Node node) throws IOException {
		Shape shape = node.shape();
		Fault fault = null;
		if (shape instanceof Shape.Scalar scalar) {
			fault = new ScalarCheck(node, scalar, this.strict).findFault();
		}
		else if (shape instanceof Shape.Unbindable unbindable) {
			fault = new Fault(node.path(), Kind.UNBINDABLE_TYPE, unbindable.reason());
		}
		else if (!node.fitsShape()) {
			fault = Fault.unexpected(node, Kind.WRONG_TYPE, expected(shape), "");
		}
		else if (!node.isScalar() && shape instanceof Shape.Choice choice) {
			fault = noVariant(node, choice);
		}
		else if (!node.isScalar() && shape instanceof Shape.Tuple tuple
				&& tuple.fields() instanceof Shape.Choice choice) {
			fault = unknownTag(node, choice, node.path().index(0));
		}
		if (fault != null) {
			report(fault);
			this.salvaged.replace(node.cut(), "null");
		}
		return fault == null;
	}

	private static Fault noVariant(Node node, Shape.Choice choice) throws IOException {
		String tag = choice.tag();
		if (tag == null) {
			return new Fault(node.path(), Kind.WRONG_TYPE, "the keys of this object match none of the allowed forms");
		}
		JsonPath owner = choice.external() ? Objects.requireNonNull(node.parent()).path() : node.path();
		return unknownTag(node, choice, owner.key(tag));
	}

	private static Fault unknownTag(Node node, Shape.Choice choice, JsonPath tagPath) throws IOException {
		String allowed = quoted(choice.variants().keySet().stream(), " or ");
		String name = node.tag();
		return (name == null) ? Fault.missing(tagPath, allowed)
				: new Fault(tagPath, Kind.UNKNOWN_CONSTANT, "expected " + allowed + ", got " + Excerpts.quote(name));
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

	void report(Fault fault) {
		this.faultyPaths.add(fault.path());
		fault.addTo(this.findings);
	}

}
