package io.github.jsonguardrail.internal.guard;

import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.type.TypeFactory;
import io.github.jsonguardrail.OutputRule;
import io.github.jsonguardrail.RuleContext;
import io.github.jsonguardrail.internal.shape.jackson.Layers;
import io.github.jsonguardrail.internal.shape.jackson.ReachableTypes;

/**
 * A user's rule, with the type that it checks.
 *
 * @param type the type, which may be a supertype or a subtype of a declared one
 * @param rule the rule
 */
public record TypedRule(JavaType type, OutputRule<?> rule) {

	/** Returns whether this rule checks a value that is declared as a type. */
	boolean appliesTo(Object value, JavaType declared) {
		return this.type.getRawClass().isInstance(value) && fits(this.type, declared);
	}

	@SuppressWarnings("unchecked") // A rule gets only values that it applies to.
	void check(Object value, RuleContext context) {
		((OutputRule<Object>) this.rule).check(value, context);
	}

	/**
	 * Returns whether a rule for one type may get a value that is declared as another.
	 */
	public static boolean fits(JavaType rule, JavaType declared) {
		Class<?> raw = Layers.boxed(declared).getRawClass();
		return covers(rule, declared)
				|| (rule.getBindings().isEmpty() && raw != Object.class && rule.isTypeOrSubTypeOf(raw));
	}

	/**
	 * Returns whether a rule may get a value anywhere in a type. A rule for a class of
	 * the application reaches any depth. One for a class such as {@code String} or
	 * {@code List} gets only the whole value and the elements of its containers.
	 */
	public static boolean reaches(JavaType rule, JavaType declared) {
		Collection<JavaType> types = isForApplicationClass(rule) ? ReachableTypes.from(List.of(declared))
				: Layers.of(declared);
		return types.stream().anyMatch((type) -> fits(rule, type));
	}

	public static boolean isForApplicationClass(JavaType rule) {
		return ReachableTypes.isApplications(rule.getRawClass());
	}

	private static boolean covers(JavaType rule, JavaType declared) {
		if (!rule.isTypeOrSuperTypeOf(Layers.boxed(declared).getRawClass())) {
			return false;
		}
		JavaType[] arguments = TypeFactory.defaultInstance().findTypeParameters(declared, rule.getRawClass());
		return IntStream.range(0, Math.min(arguments.length, rule.containedTypeCount()))
			.allMatch((i) -> covers(rule.containedType(i), arguments[i]));
	}

}
