package io.github.jsonguardrail.internal.jackson;

import java.lang.reflect.Method;
import java.util.List;

import kotlin.jvm.JvmClassMappingKt;
import kotlin.reflect.KCallable;
import kotlin.reflect.KFunction;
import kotlin.reflect.KParameter;
import kotlin.reflect.KProperty;
import kotlin.reflect.KType;
import kotlin.reflect.KTypeProjection;
import kotlin.reflect.jvm.ReflectJvmMapping;
import org.jspecify.annotations.Nullable;

/**
 * Kotlin's nullness, which Java reflection cannot see. Types travel as {@code Object}, so
 * that only this class needs Kotlin on the class path.
 */
final class KotlinTypes {

	private KotlinTypes() {
	}

	static @Nullable Object ofProperty(Class<?> owner, String name) {
		return JvmClassMappingKt.getKotlinClass(owner)
			.getMembers()
			.stream()
			.filter((member) -> member instanceof KProperty && member.getName().equals(name))
			.map(KCallable::getReturnType)
			.findFirst()
			.orElse(null);
	}

	static @Nullable Object ofParameter(Method method, int index) {
		KFunction<?> function = ReflectJvmMapping.getKotlinFunction(method);
		return (function == null) ? null
				: function.getParameters()
					.stream()
					.filter((parameter) -> parameter.getKind() != KParameter.Kind.INSTANCE)
					.skip(index)
					.map(KParameter::getType)
					.findFirst()
					.orElse(null);
	}

	static @Nullable Object content(Object type) {
		List<KTypeProjection> arguments = ((KType) type).getArguments();
		return arguments.isEmpty() ? null : arguments.get(arguments.size() - 1).getType();
	}

	static boolean isNullable(Object type) {
		return ((KType) type).isMarkedNullable();
	}

}
