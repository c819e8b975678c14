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
 * A path may lack its {@code $} and the brackets of a list, so {@code lines.note} is
 * {@code $.lines[*].note}. A {@code *} stands for any key or index.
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

	/** Returns the paths that a guard's settings name. */
	public static IgnoredPaths of(Guard guard) {
		return of(guard.settings().review().ignore(), guard.bound().shape());
	}

	/**
	 * Reads paths as people type them.
	 * @throws IllegalArgumentException if one is no path, or fits no property
	 */
	static IgnoredPaths of(List<String> paths, Shape shape) {
		List<List<Predicate<JsonPath>>> patterns = new ArrayList<>();
		for (String path : paths) {
			if (!path.isBlank()) {
				patterns.addAll(new Resolution(path.strip()).against(shape));
			}
		}
		return patterns.isEmpty() ? NONE : new IgnoredPaths(patterns);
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

	/** Follows one typed path through a shape, along every way that it fits. */
	private static final class Resolution {

		private final String typed;

		/** Each step's key, index or {@code *}. */
		private final List<String> steps = new ArrayList<>();

		private final List<List<Predicate<JsonPath>>> patterns = new ArrayList<>();

		/** The properties among which a step was sought in vain. */
		private final List<Property> passedOver = new ArrayList<>();

		Resolution(String typed) {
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
			if (this.steps.isEmpty()) {
				throw invalid("is the whole answer. Name the properties that hold free text");
			}
		}

		List<List<Predicate<JsonPath>>> against(Shape root) {
			follow(root, 0, List.of());
			if (this.patterns.isEmpty()) {
				String names = this.passedOver.stream()
					.map(Property::name)
					.distinct()
					.collect(Collectors.joining(", "));
				throw invalid("fits no property" + (names.isEmpty() ? "" : ". The properties there are " + names));
			}
			return this.patterns;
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
			}
			else if (shape instanceof Struct struct) {
				followProperties(struct, next, pattern, asTyped);
			}
			else if (shape instanceof Shape.Any || shape instanceof Shape.Tuple) {
				follow(new Shape.Any(), next + 1, with(pattern, asTyped));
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

		private static List<Predicate<JsonPath>> with(List<Predicate<JsonPath>> pattern, Predicate<JsonPath> step) {
			return Stream.concat(pattern.stream(), Stream.of(step)).toList();
		}

		private IllegalArgumentException invalid(String fault) {
			return new IllegalArgumentException("review.ignore has " + Excerpts.quote(this.typed) + ", which " + fault);
		}

	}

}
