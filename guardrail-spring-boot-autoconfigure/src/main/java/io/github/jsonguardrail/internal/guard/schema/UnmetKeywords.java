package io.github.jsonguardrail.internal.guard.schema;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

import io.github.jsonguardrail.internal.reply.Findings;
import io.github.jsonguardrail.internal.shape.schema.SchemaDocument;
import io.github.jsonguardrail.internal.shape.schema.Subschema;

/**
 * Reads the unmet keywords that a model can act on from the validator's list of errors.
 * The validator lists the errors within a keyword just before that keyword's own, and for
 * an {@code anyOf} those of every branch.
 */
final class UnmetKeywords {

	/** More than are ever reported, since some turn out to follow from others. */
	private static final int LIMIT = 10 * Findings.LIMIT;

	private final List<dev.harrel.jsonschema.Error> errors;

	private final SchemaDocument document;

	private final AnswerNode root;

	/** The errors before this index have not been read. They are read from the last. */
	private int unread;

	private UnmetKeywords(List<dev.harrel.jsonschema.Error> errors, SchemaDocument document, AnswerNode root) {
		this.errors = errors;
		this.document = document;
		this.root = root;
		this.unread = errors.size();
	}

	static List<UnmetKeyword> of(List<dev.harrel.jsonschema.Error> errors, SchemaDocument document, AnswerNode root) {
		return new UnmetKeywords(errors, document, root).readUnder("").stream().limit(LIMIT).toList();
	}

	/** Reads the errors that come next and lie under a path of keywords. */
	private List<UnmetKeyword> readUnder(String path) {
		Deque<List<UnmetKeyword>> read = new ArrayDeque<>();
		while (nextPath().startsWith(path + "/")) {
			read.addFirst(readOne());
		}
		return read.stream().flatMap(List::stream).distinct().toList();
	}

	private String nextPath() {
		return (this.unread > 0) ? this.errors.get(this.unread - 1).getEvaluationPath() : "";
	}

	private List<UnmetKeyword> readOne() {
		dev.harrel.jsonschema.Error error = this.errors.get(--this.unread);
		String path = error.getEvaluationPath();
		String location = error.getSchemaLocation();
		Subschema schema = Objects.requireNonNull(this.document.at(location.substring(location.indexOf('#') + 1)));
		AnswerNode value = this.root.withId(error.getInstanceLocation());
		RunResult ofOwnRun = value.isNestedContainer() ? value.knownResult(schema.representative()) : null;
		if (ofOwnRun != null) {
			value.budget().spend(ofOwnRun.unmetKeywords().size());
			return ofOwnRun.unmetKeywords();
		}
		UnmetKeyword unmet = new UnmetKeyword(value, error.getKeyword(), List.of(schema), false);
		return switch (unmet.keyword()) {
			case "anyOf", "oneOf" -> readUnion(unmet, path);
			case "allOf", "dependentSchemas" -> readUnder(path);
			case "dependencies" -> Stream.concat(readUnder(path).stream(), Stream.of(unmet)).toList();
			case "propertyNames" -> readUnder(path).stream().map(UnmetKeyword::asOfKey).toList();
			case "if" -> readConditional(path.substring(0, path.length() - "/if".length()));
			case "contains" -> {
				readUnder(path);
				yield List.of(unmet);
			}
			default -> List.of(unmet);
		};
	}

	private List<UnmetKeyword> readConditional(String schemaPath) {
		List<UnmetKeyword> consequences = new ArrayList<>(readUnder(schemaPath + "/then"));
		consequences.addAll(readUnder(schemaPath + "/else"));
		// It is no problem that a value does not meet the condition.
		readUnder(schemaPath + "/if");
		return consequences;
	}

	/**
	 * Returns the unmet keywords of the branch that the model most likely meant. Where
	 * the value's type or tag fits no branch, it returns one that names all that would
	 * fit.
	 */
	private List<UnmetKeyword> readUnion(UnmetKeyword union, String path) {
		Deque<List<UnmetKeyword>> branches = new ArrayDeque<>();
		for (int i = union.schema().get(union.keyword()).size() - 1; i >= 0; i--) {
			branches.addFirst(readUnder(path + "/" + i));
		}
		if (branches.contains(List.of())) {
			// Some branch passes, so this is a oneOf of which several do.
			return List.of(union);
		}
		AnswerNode value = union.value();
		List<UnmetKeyword> ofValue = new ArrayList<>();
		List<UnmetKeyword> ofTag = new ArrayList<>();
		List<List<UnmetKeyword>> plausible = new ArrayList<>();
		for (List<UnmetKeyword> branch : branches) {
			Optional<UnmetKeyword> mismatch = branch.stream()
				.filter((each) -> each.value().equals(value) && each.isMismatch())
				.findFirst();
			Optional<UnmetKeyword> tag = branch.stream().filter((each) -> each.isTagOf(value)).findFirst();
			mismatch.ifPresent(ofValue::add);
			tag.ifPresent(ofTag::add);
			if (mismatch.isEmpty() && tag.isEmpty()
					&& branch.stream().noneMatch((each) -> each.value().equals(value) && each.isForbidden())) {
				plausible.add(branch);
			}
		}
		if (!plausible.isEmpty()) {
			return Collections.min(plausible,
					Comparator.<List<UnmetKeyword>>comparingLong((branch) -> wrongKeys(branch, value))
						.thenComparingInt(List::size));
		}
		List<UnmetKeyword> mismatches = ofTag.isEmpty() ? ofValue : ofTag;
		return mismatches.isEmpty() ? branches.getFirst() : List.of(merge(mismatches));
	}

	private static long wrongKeys(List<UnmetKeyword> branch, AnswerNode object) {
		return branch.stream()
			.filter((unmet) -> unmet.keyword().equals("required") ? unmet.value().equals(object)
					: unmet.isForbidden() && unmet.value().isDirectlyIn(object))
			.count();
	}

	private static UnmetKeyword merge(List<UnmetKeyword> mismatches) {
		UnmetKeyword first = mismatches.stream()
			.filter(UnmetKeyword::listsConstants)
			.findFirst()
			.orElse(mismatches.get(0));
		return new UnmetKeyword(first.value(), first.keyword(),
				mismatches.stream()
					.filter((unmet) -> unmet.value().equals(first.value()))
					.flatMap((unmet) -> unmet.schemas().stream())
					.distinct()
					.toList(),
				first.ofKey());
	}

}
