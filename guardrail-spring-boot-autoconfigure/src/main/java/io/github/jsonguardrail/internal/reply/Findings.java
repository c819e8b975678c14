package io.github.jsonguardrail.internal.reply;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

import io.github.jsonguardrail.Evidence;
import io.github.jsonguardrail.internal.json.Excerpts;
import io.github.jsonguardrail.internal.json.JsonPath;
import io.github.jsonguardrail.problem.Problem;

/**
 * Collects the problems, doubts and evidence of one reply or tool call.
 */
public final class Findings {

	/** The most problems that a model is told about at once. */
	public static final int LIMIT = 20;

	private final boolean acceptsDoubts;

	/** The problems in the order in which they were found, each with its place. */
	private final Map<Problem, JsonPath> problems = new LinkedHashMap<>();

	private final Doubts doubts = new Doubts();

	private final List<JsonPath> ungrounded = new ArrayList<>();

	private final List<Citation> evidence = new ArrayList<>();

	private boolean rejected;

	/** Creates a collector for a caller who cannot see doubts. */
	public Findings() {
		this(false);
	}

	/**
	 * Creates an empty collector.
	 * @param acceptsDoubts whether the caller can see doubts. Otherwise each is a
	 * problem.
	 */
	public Findings(boolean acceptsDoubts) {
		this.acceptsDoubts = acceptsDoubts;
	}

	/** Rejects the text. */
	public void add(JsonPath path, Problem.Kind kind, String message) {
		this.rejected = true;
		if (!isFull()) {
			this.problems.putIfAbsent(oneLine(path.toString(), kind, message), path);
		}
	}

	/** Rejects the text for a problem whose path has been printed already. */
	public void add(Problem problem) {
		this.rejected = true;
		if (!isFull()) {
			this.problems.putIfAbsent(oneLine(problem.path(), problem.kind(), problem.message()),
					JsonPath.parse(problem.path()));
		}
	}

	/**
	 * Rejects the text for a value that is not in the input. Where no attempt does
	 * better, a caller who can see doubts still gets the value, with a doubt.
	 * @param forModel the message of the problem, which a reprompt shows
	 * @param forReviewer the message of the doubt
	 */
	public void addUngrounded(JsonPath path, String forModel, String forReviewer) {
		if (hasRoomForDoubts()) {
			String printed = path.toString();
			this.doubts.add(oneLine(printed, Problem.Kind.CONSTRAINT, forReviewer));
			if (this.acceptsDoubts) {
				this.ungrounded.add(path);
			}
			if (!isFull()) {
				this.problems.putIfAbsent(oneLine(printed, Problem.Kind.CONSTRAINT, forModel), path);
			}
		}
	}

	/** Marks a value for review, or rejects it where the caller cannot see that. */
	public void addDoubt(Problem doubt) {
		if (this.acceptsDoubts) {
			this.doubts.add(oneLine(doubt.path(), doubt.kind(), doubt.message()));
		}
		else {
			add(doubt);
		}
	}

	/** Returns whether a further doubt or ungrounded value would be kept. */
	public boolean hasRoomForDoubts() {
		return !isFull() || (this.acceptsDoubts && !this.doubts.isFull());
	}

	public void addEvidence(Citation passage) {
		this.evidence.add(passage);
	}

	/** Returns whether the caller gets doubts and evidence, and not just the value. */
	public boolean acceptsDoubts() {
		return this.acceptsDoubts;
	}

	/** Returns whether a model could be told of no further problem. */
	public boolean isFull() {
		return this.problems.size() >= LIMIT;
	}

	public boolean hasProblems() {
		return !this.problems.isEmpty();
	}

	/** Returns whether there is a problem other than a value that is not in the input. */
	public boolean hasProblemsBesidesGrounding() {
		return this.rejected;
	}

	/** Returns whether a problem is known at a path, above it or below it. */
	public boolean hasProblemAround(JsonPath path) {
		return this.problems.values().stream().anyMatch(path::overlaps);
	}

	public List<Problem> problems() {
		return hasProblems() ? List.copyOf(this.problems.keySet()) : List.of();
	}

	public List<Problem> doubts() {
		return this.doubts.toList();
	}

	public List<Evidence> evidence() {
		return this.evidence.isEmpty() ? List.of() : new EvidenceList(this.evidence);
	}

	/**
	 * Returns where the values are that are not in the input, if the caller can see
	 * doubts.
	 */
	public List<JsonPath> ungrounded() {
		return this.ungrounded.isEmpty() ? List.of() : List.copyOf(this.ungrounded);
	}

	/** Escapes line breaks, so that text from a reply cannot pose as another problem. */
	private static Problem oneLine(String path, Problem.Kind kind, String message) {
		return new Problem(Excerpts.oneLine(path), kind, Excerpts.oneLine(message));
	}

}
