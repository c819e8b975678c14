package io.github.jsonguardrail.internal.shape.jackson;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.util.List;

import kotlin.jvm.JvmClassMappingKt;
import kotlin.reflect.KCallable;
import kotlin.reflect.KClass;
import kotlin.reflect.KFunction;
import kotlin.reflect.KParameter;
import kotlin.reflect.KProperty;
import kotlin.reflect.KType;
import kotlin.reflect.KTypeParameter;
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

	static @Nullable Object ofResult(Method method) {
		KFunction<?> function = ReflectJvmMapping.getKotlinFunction(method);
		return (function != null) ? function.getReturnType() : null;
	}

	static @Nullable Object content(Object type) {
		List<KTypeProjection> arguments = ((KType) type).getArguments();
		return arguments.isEmpty() ? null : arguments.get(arguments.size() - 1).getType();
	}

	/** A type parameter may stand for a nullable type, and so may a Java type, "T!". */
	static boolean forbidsNull(Object type) {
		return !isNullable(type) && !(((KType) type).getClassifier() instanceof KTypeParameter)
				&& !type.toString().endsWith("!");
	}

	/** Returns whether the parameter of a constructor or function has a default. */
	static boolean hasDefault(Executable creator, int index) {
		KFunction<?> function = (creator instanceof Constructor<?> constructor)
				? ReflectJvmMapping.getKotlinFunction(constructor)
				: ReflectJvmMapping.getKotlinFunction((Method) creator);
		return function != null && function.getParameters()
			.stream()
			.filter((parameter) -> parameter.getKind() != KParameter.Kind.INSTANCE)
			.skip(index)
			.limit(1)
			.anyMatch(KParameter::isOptional);
	}

	/** Returns whether a property in a class's body starts with a value. */
	static boolean isInitialized(Class<?> owner, String name) {
		KClass<?> type = JvmClassMappingKt.getKotlinClass(owner);
		return type.getMembers()
			.stream()
			.anyMatch((member) -> member instanceof KProperty<?> property && property.getName().equals(name)
					&& !property.isLateinit());
	}

	static boolean isNullable(Object type) {
		return ((KType) type).isMarkedNullable();
	}

}
