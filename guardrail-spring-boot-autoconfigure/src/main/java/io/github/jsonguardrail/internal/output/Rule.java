package io.github.jsonguardrail.internal.output;

import java.util.function.BiConsumer;
import java.util.stream.IntStream;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.type.TypeFactory;

/**
 * A user's rule, with the type that it checks.
 *
 * @param type the type, which may be a supertype or a subtype of a declared one
 * @param check the rule
 */
public record Rule(JavaType type, BiConsumer<Object, RuleScope> check) {

	/**
	 * Returns whether a rule for one type may get a value that is declared as another.
	 */
	public static boolean fits(JavaType rule, JavaType declared) {
		Class<?> raw = Layers.boxed(declared).getRawClass();
		return covers(rule, declared)
				|| (rule.getBindings().isEmpty() && raw != Object.class && rule.isTypeOrSubTypeOf(raw));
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
