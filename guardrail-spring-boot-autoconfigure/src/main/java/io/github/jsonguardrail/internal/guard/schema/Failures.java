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
 * Picks from the validator's errors those that a model can act on. The validator lists
 * the errors within a keyword just before that keyword's own, and for an {@code anyOf}
 * those of every branch.
 */
final class Failures {

	/** More than are ever reported, since some turn out to follow from others. */
	private static final int LIMIT = 10 * Findings.LIMIT;

	private final List<dev.harrel.jsonschema.Error> errors;

	private final SchemaDocument document;

	private final AnswerNode root;

	/** The errors before this index have not been read. They are read from the last. */
	private int unread;

	private Failures(List<dev.harrel.jsonschema.Error> errors, SchemaDocument document, AnswerNode root) {
		this.errors = errors;
		this.document = document;
		this.root = root;
		this.unread = errors.size();
	}

	static List<Failure> of(List<dev.harrel.jsonschema.Error> errors, SchemaDocument document, AnswerNode root) {
		return new Failures(errors, document, root).readUnder("").stream().limit(LIMIT).toList();
	}

	/** Reads the errors that come next and lie under a path of keywords. */
	private List<Failure> readUnder(String path) {
		Deque<List<Failure>> read = new ArrayDeque<>();
		while (nextPath().startsWith(path + "/")) {
			read.addFirst(readOne());
		}
		return read.stream().flatMap(List::stream).distinct().toList();
	}

	private String nextPath() {
		return (this.unread > 0) ? this.errors.get(this.unread - 1).getEvaluationPath() : "";
	}

	private List<Failure> readOne() {
		dev.harrel.jsonschema.Error error = this.errors.get(--this.unread);
		String path = error.getEvaluationPath();
		String location = error.getSchemaLocation();
		Subschema schema = Objects.requireNonNull(this.document.at(location.substring(location.indexOf('#') + 1)));
		AnswerNode value = this.root.withId(error.getInstanceLocation());
		Outcome ofOwnRun = value.isNestedContainer() ? value.knownOutcome(schema.resolved()) : null;
		if (ofOwnRun != null) {
			value.budget().spend(ofOwnRun.failures().size());
			return ofOwnRun.failures();
		}
		Failure failure = new Failure(value, error.getKeyword(), List.of(schema), false);
		return switch (failure.keyword()) {
			case "anyOf", "oneOf" -> readUnion(failure, path);
			case "allOf", "dependentSchemas" -> readUnder(path);
			case "dependencies" -> Stream.concat(readUnder(path).stream(), Stream.of(failure)).toList();
			case "propertyNames" -> readUnder(path).stream().map(Failure::asOfKey).toList();
			case "if" -> readConditional(path.substring(0, path.length() - "/if".length()));
			case "contains" -> {
				readUnder(path);
				yield List.of(failure);
			}
			default -> List.of(failure);
		};
	}

	private List<Failure> readConditional(String schemaPath) {
		List<Failure> consequences = new ArrayList<>(readUnder(schemaPath + "/then"));
		consequences.addAll(readUnder(schemaPath + "/else"));
		// To fail the condition itself is no fault.
		readUnder(schemaPath + "/if");
		return consequences;
	}

	/**
	 * Returns the failures of the branch that the model most likely meant. Where the
	 * value fits no branch in its type or tag, one failure names all that would fit.
	 */
	private List<Failure> readUnion(Failure union, String path) {
		Deque<List<Failure>> branches = new ArrayDeque<>();
		for (int i = union.schema().get(union.keyword()).size() - 1; i >= 0; i--) {
			branches.addFirst(readUnder(path + "/" + i));
		}
		if (branches.contains(List.of())) {
			// Some branch passes, so this is a oneOf of which several do.
			return List.of(union);
		}
		AnswerNode value = union.value();
		List<Failure> ofValue = new ArrayList<>();
		List<Failure> ofTag = new ArrayList<>();
		List<List<Failure>> plausible = new ArrayList<>();
		for (List<Failure> branch : branches) {
			Optional<Failure> mismatch = branch.stream()
				.filter((each) -> each.value().equals(value) && each.isMismatch())
				.findFirst();
			Optional<Failure> tag = branch.stream().filter((each) -> each.isTagOf(value)).findFirst();
			mismatch.ifPresent(ofValue::add);
			tag.ifPresent(ofTag::add);
			if (mismatch.isEmpty() && tag.isEmpty()
					&& branch.stream().noneMatch((each) -> each.value().equals(value) && each.isForbidden())) {
				plausible.add(branch);
			}
		}
		if (!plausible.isEmpty()) {
			return Collections.min(plausible,
					Comparator.<List<Failure>>comparingLong((branch) -> wrongKeys(branch, value))
						.thenComparingInt(List::size));
		}
		List<Failure> mismatches = ofTag.isEmpty() ? ofValue : ofTag;
		return mismatches.isEmpty() ? branches.getFirst() : List.of(merge(mismatches));
	}

	private static long wrongKeys(List<Failure> branch, AnswerNode object) {
		return branch.stream()
			.filter((failure) -> failure.keyword().equals("required") ? failure.value().equals(object)
					: failure.isForbidden() && failure.value().isDirectlyIn(object))
			.count();
	}

	private static Failure merge(List<Failure> mismatches) {
		Failure first = mismatches.stream().filter(Failure::listsConstants).findFirst().orElse(mismatches.get(0));
		return new Failure(first.value(), first.keyword(),
				mismatches.stream()
					.filter((failure) -> failure.value().equals(first.value()))
					.flatMap((failure) -> failure.schemas().stream())
					.distinct()
					.toList(),
				first.ofKey());
	}

}
