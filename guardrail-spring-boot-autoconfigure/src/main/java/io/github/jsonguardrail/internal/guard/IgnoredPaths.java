package io.github.jsonguardrail.internal.guard;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import io.github.jsonguardrail.internal.json.Excerpts;
import io.github.jsonguardrail.internal.json.JsonPath;
import io.github.jsonguardrail.internal.shape.Property;
import io.github.jsonguardrail.internal.shape.Shape;
import io.github.jsonguardrail.internal.shape.Slot;
import io.github.jsonguardrail.internal.shape.Struct;

/**
 * The values that {@code review.ignore} leaves out of confidence, samples and
 * calibration, each with all that is inside it.
 * <p>
 * A path may lack its {@code $}, the brackets of a list and the key of a map, so
 * {@code lines.note} is {@code $.lines[*].note}. A {@code *} stands for any key or index.
 */
public final class IgnoredPaths {

	public static final IgnoredPaths NONE = new IgnoredPaths(List.of());

	private static final String ANY = "*";

	/**
	 * One step: {@code ["a b"]}, {@code [*]}, {@code [0]}, {@code .name} or
	 * {@code /name}.
	 */
	private static final Pattern STEP = Pattern.compile("\\.?\\[\\s*+(?:(?<quote>[\"'])(?<quoted>.*?)\\k<quote>"
			+ "|(?<index>\\*|\\d{0,9}))\\s*+]|(?:^|[./])(?<name>[^./\\[\\]]++)");

	private static final Pattern ROOT = Pattern.compile("^\\$(?=[./\\[]|$)");

	/** For each path, what each of its steps must be. */
	private final List<List<Predicate<JsonPath>>> patterns;

	private IgnoredPaths(List<List<Predicate<JsonPath>>> patterns) {
		this.patterns = patterns;
	}

	/**
	 * Returns the paths that a guard's settings name. One that does not fit covers
	 * nothing, since the schema of a request may lack its property.
	 */
	public static IgnoredPaths of(Guard guard) {
		return guard.settings().review().ignore().isEmpty() ? NONE
				: new IgnoredPaths(resolve(guard).flatMap((path) -> path.patterns.stream()).toList());
	}

	/**
	 * Checks the paths of a declared output.
	 * @throws InvalidPathException if one is no path, or fits no property
	 */
	public static void requireFit(Guard guard) {
		resolve(guard).forEach((path) -> path.requireFit(guard.typeName()));
	}

	private static Stream<Resolution> resolve(Guard guard) {
		return guard.settings()
			.review()
			.ignore()
			.stream()
			.filter((path) -> !path.isBlank())
			.map((path) -> new Resolution(path.strip(), guard.bound().shape()));
	}

	public boolean isEmpty() {
		return this.patterns.isEmpty();
	}

	/** Returns whether a value is ignored, or lies inside one that is. */
	public boolean covers(JsonPath path) {
		if (isEmpty()) {
			return false;
		}
		List<JsonPath> steps = path.steps();
		return this.patterns.stream().anyMatch((pattern) -> startsWith(steps, pattern));
	}

	private static boolean startsWith(List<JsonPath> steps, List<Predicate<JsonPath>> pattern) {
		int matched = 0;
		while (matched < pattern.size() && matched < steps.size() && pattern.get(matched).test(steps.get(matched))) {
			matched++;
		}
		return matched == pattern.size();
	}

	/** Thrown for a path that can leave nothing out, or would leave nothing in. */
	public static final class InvalidPathException extends IllegalArgumentException {

		private InvalidPathException(String message) {
			super(message);
		}

	}

	/** Follows one typed path through a shape, along every way that it fits. */
	private static final class Resolution {

		private final String typed;

		/** Each step's key, index or {@code *}. */
		private final List<String> steps = new ArrayList<>();

		private final List<List<Predicate<JsonPath>>> patterns = new ArrayList<>();

		/** The properties among which a step was sought in vain. */
		private final List<Property> passedOver = new ArrayList<>();

		Resolution(String typed, Shape root) {
			this.typed = typed;
			String rest = ROOT.matcher(typed).replaceFirst("");
			Matcher step = STEP.matcher(rest).useAnchoringBounds(false);
			for (int at = 0; at < rest.length(); at = step.end()) {
				if (!step.region(at, rest.length()).lookingAt()) {
					throw invalid("is no path. Write it as $.summary or $.lines[*].note");
				}
				String index = step.group("index");
				String key = (step.group("name") != null) ? step.group("name").strip() : step.group("quoted");
				this.steps.add((index == null) ? key : (index.isEmpty() ? ANY : index));
			}
			// To ignore each element is to ignore their number too.
			while (!this.steps.isEmpty() && this.steps.get(this.steps.size() - 1).equals(ANY)) {
				this.steps.remove(this.steps.size() - 1);
			}
			if (this.steps.isEmpty()) {
				throw invalid("is the whole answer. Name the properties that hold free text");
			}
			follow(root, 0, List.of());
		}

		void requireFit(String typeName) {
			if (this.patterns.isEmpty()) {
				String names = this.passedOver.stream()
					.map(Property::name)
					.distinct()
					.collect(Collectors.joining(", "));
				throw invalid("fits no property of " + typeName
						+ (names.isEmpty() ? "" : ". The properties there are " + names));
			}
		}

		private void follow(Shape shape, int next, List<Predicate<JsonPath>> pattern) {
			if (next == this.steps.size()) {
				this.patterns.add(pattern);
				return;
			}
			String step = this.steps.get(next);
			Predicate<JsonPath> asTyped = (place) -> step.equals(ANY)
					|| step.equals((place.key() != null) ? place.key() : String.valueOf(place.index()));
			if (shape instanceof Shape.Sequence list) {
				boolean isIndex = step.equals(ANY) || (!step.isEmpty() && step.chars().allMatch(Character::isDigit));
				follow(list.element().shape(), isIndex ? next + 1 : next,
						with(pattern, isIndex ? asTyped : (place) -> true));
			}
			else if (shape instanceof Shape.Mapping map) {
				follow(map.value().shape(), next + 1, with(pattern, asTyped));
				if (!(map.value().shape() instanceof Shape.Any || step.equals(ANY))) {
					follow(map.value().shape(), next, with(pattern, (place) -> true));
				}
			}
			else if (shape instanceof Shape.Tuple tuple) {
				followFields(tuple.fields(), next, pattern);
			}
			else if (shape instanceof Struct struct) {
				followProperties(struct, next, pattern, asTyped);
			}
			else if (shape instanceof Shape.Any || shape instanceof Shape.Unbindable) {
				follow(shape, next + 1, with(pattern, asTyped));
			}
			else {
				shape.children().forEach((variant) -> follow(variant, next, pattern));
			}
		}

		private void followProperties(Struct struct, int next, List<Predicate<JsonPath>> pattern,
				Predicate<JsonPath> asTyped) {
			String step = this.steps.get(next);
			Property named = struct.property(step);
			List<Property> fitting = step.equals(ANY) ? struct.properties() : Stream.ofNullable(named).toList();
			for (Property property : fitting) {
				// The model may write an alias.
				follow(property.slot().shape(), next + 1,
						with(pattern, (place) -> place.key() != null && property.equals(struct.property(place.key()))));
			}
			Slot others = struct.others();
			if (named == null && others != null) {
				follow(others.shape(), next + 1, with(pattern, asTyped));
			}
			if (fitting.isEmpty()) {
				this.passedOver.addAll(struct.properties());
			}
		}

		/** An object that is written as an array has its properties at their indexes. */
		private void followFields(Shape fields, int next, List<Predicate<JsonPath>> pattern) {
			List<Property> properties = fields.properties();
			this.passedOver.addAll(properties);
			for (int i = 0; i < properties.size(); i++) {
				int index = i;
				if (List.of(ANY, properties.get(i).name(), String.valueOf(i)).contains(this.steps.get(next))) {
					follow(properties.get(i).slot().shape(), next + 1,
							with(pattern, (place) -> place.index() == index));
				}
			}
		}

		private static List<Predicate<JsonPath>> with(List<Predicate<JsonPath>> pattern, Predicate<JsonPath> step) {
			return Stream.concat(pattern.stream(), Stream.of(step)).toList();
		}

		private InvalidPathException invalid(String fault) {
			return new InvalidPathException("review.ignore has " + Excerpts.quote(this.typed) + ", which " + fault);
		}

	}

}
