package io.github.jsonguardrail.internal.guard.schema;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.harrel.jsonschema.SimpleType;
import io.github.jsonguardrail.internal.json.JsonPath;
import io.github.jsonguardrail.internal.shape.schema.SchemaText;
import io.github.jsonguardrail.internal.shape.schema.Subschema;
import org.jspecify.annotations.Nullable;

/**
 * A value of the answer, as the validator sees it. Each look at it is charged to the
 * budget of its check.
 */
final class AnswerNode implements dev.harrel.jsonschema.JsonNode {

	private final JsonNode json;

	private final JsonPath path;

	private final @Nullable AnswerNode parent;

	private final Answer answer;

	private final SimpleType type;

	private @Nullable String id;

	private @Nullable List<dev.harrel.jsonschema.JsonNode> elements;

	private @Nullable Map<String, dev.harrel.jsonschema.JsonNode> members;

	/**
	 * The schema that this value is being checked against, while a run of the validator
	 * that starts here is under way.
	 */
	private @Nullable Subschema schemaOfRun;

	private @Nullable Map<Subschema, RunResult> results;

	private AnswerNode(JsonNode json, JsonPath path, @Nullable AnswerNode parent, Answer answer) {
		this.json = json;
		this.path = path;
		this.parent = parent;
		this.answer = answer;
		this.type = switch (json.getNodeType()) {
			case OBJECT -> SimpleType.OBJECT;
			case ARRAY -> SimpleType.ARRAY;
			case NUMBER -> json.canConvertToExactIntegral() ? SimpleType.INTEGER : SimpleType.NUMBER;
			case BOOLEAN -> SimpleType.BOOLEAN;
			case NULL -> SimpleType.NULL;
			default -> SimpleType.STRING;
		};
	}

	/** Returns the value that a whole schema describes. */
	static AnswerNode root(JsonNode json, JsonPath path, Budget budget) {
		return new AnswerNode(json, path, null, new Answer(budget, new ArrayList<>()));
	}

	/** Returns an object that holds a root value, and adds no step to its paths. */
	AnswerNode inEnvelope(String key) {
		AnswerNode envelope = new AnswerNode(JsonNodeFactory.instance.objectNode().set(key, this.json), this.path, null,
				this.answer);
		envelope.members = Map.of(key, this);
		return envelope;
	}

	/** Returns one of this object's keys as a string, at the place of its member. */
	AnswerNode key(String name) {
		return new AnswerNode(TextNode.valueOf(name), this.path.key(name), this, this.answer);
	}

	JsonNode json() {
		return this.json;
	}

	JsonPath path() {
		return this.path;
	}

	boolean isDirectlyIn(AnswerNode container) {
		return container.equals(this.parent);
	}

	Budget budget() {
		return this.answer.budget();
	}

	/**
	 * Returns whether this is an object or array with something in it, which the
	 * validator has reached from a value around it.
	 */
	boolean isNestedContainer() {
		return this.schemaOfRun == null && !this.json.isEmpty();
	}

	/** Returns the result for a schema. The run is made only the first time. */
	RunResult result(Subschema schema, Supplier<RunResult> run) {
		RunResult result = knownResult(schema);
		if (result == null) {
			this.schemaOfRun = schema;
			result = run.get();
			this.schemaOfRun = null;
			if (this.results == null) {
				this.results = new HashMap<>(2);
			}
			this.results.put(schema, result);
		}
		return result;
	}

	Subschema schemaOfRun() {
		return Objects.requireNonNull(this.schemaOfRun);
	}

	@Nullable RunResult knownResult(Subschema schema) {
		return (this.results != null) ? this.results.get(schema) : null;
	}

	/** Returns the value of the same answer that the validator reports under an id. */
	AnswerNode withId(String reported) {
		return this.answer.identified().get(Integer.parseInt(reported));
	}

	/**
	 * Returns a short id. The validator only compares and reports it, and a real pointer
	 * would repeat a long key for each value below it.
	 */
	@Override
	public String getJsonPointer() {
		if (this.id == null) {
			this.id = String.valueOf(this.answer.identified().size());
			this.answer.identified().add(this);
		}
		return this.id;
	}

	@Override
	public SimpleType getNodeType() {
		return this.type;
	}

	@Override
	public boolean asBoolean() {
		return this.json.booleanValue();
	}

	@Override
	public String asString() {
		String text = this.json.asText();
		budget().spend(text.length());
		return text;
	}

	@Override
	public BigInteger asInteger() {
		return asNumber().toBigInteger();
	}

	@Override
	public BigDecimal asNumber() {
		budget().spend(stepsForArithmetic(this.json));
		return this.json.decimalValue();
	}

	/** Returns the steps that dividing a number takes, and 0 for any other value. */
	static long stepsForArithmetic(JsonNode value) {
		long digits = SchemaText.digits(value);
		return digits * digits / 2;
	}

	@Override
	public List<dev.harrel.jsonschema.JsonNode> asArray() {
		budget().spend(this.json.size() * (long) Budget.KEYWORD / 2);
		if (this.elements == null) {
			this.elements = new ArrayList<>(this.json.size());
			for (JsonNode element : this.json) {
				this.elements.add(new AnswerNode(element, this.path.index(this.elements.size()), this, this.answer));
			}
		}
		return this.elements;
	}

	@Override
	public Map<String, dev.harrel.jsonschema.JsonNode> asObject() {
		budget().spend(this.json.size() * (long) Budget.KEYWORD / 2);
		if (this.members == null) {
			this.members = new LinkedHashMap<>();
			for (Map.Entry<String, JsonNode> member : this.json.properties()) {
				this.members.put(member.getKey(),
						new AnswerNode(member.getValue(), this.path.key(member.getKey()), this, this.answer));
			}
		}
		return this.members;
	}

	/**
	 * What the values of one answer share.
	 *
	 * @param budget the budget of their check
	 * @param identified those that have an id, which is their index here
	 */
	private record Answer(Budget budget, List<AnswerNode> identified) {
	}

}
