package io.github.jsonguardrail.internal.spring;

import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.type.TypeFactory;
import io.github.jsonguardrail.internal.service.ReturnKind;
import io.github.jsonguardrail.internal.shape.jackson.Layers;

/**
 * A method of an AI service, with the kind and the content of its return type.
 *
 * @param method the method
 * @param kind the sort of thing that it returns
 * @param content the return type inside any future, {@code Result}, {@code TypedStream}
 * and {@code Checked}
 */
record ServiceMethod(Method method, ReturnKind kind, Type content) {

	static ServiceMethod of(Method method) {
		Type returnType = method.getGenericReturnType();
		return new ServiceMethod(method,
				ReturnKind.isAnsweredByModel(method) ? ReturnKind.of(returnType) : ReturnKind.OTHER,
				ReturnKind.content(returnType));
	}

	/**
	 * Returns a service's methods in an order that is the same at each start.
	 */
	static List<ServiceMethod> allOf(Class<?> service) {
		return Arrays.stream(service.getMethods())
			.filter((method) -> !method.isBridge())
			.sorted(Comparator.comparing(Method::getName).thenComparing(Method::toString))
			.map(ServiceMethod::of)
			.toList();
	}

	boolean returnsValue() {
		return this.kind.isValue();
	}

	boolean returnsChecked() {
		return returnsValue() && ReturnKind.isChecked(this.method.getGenericReturnType());
	}

	boolean returnsText() {
		return !returnsValue() && this.kind != ReturnKind.OTHER;
	}

	/**
	 * Returns the content and the elements inside it.
	 */
	List<JavaType> layers() {
		return Layers.of(this.content);
	}

	/**
	 * Returns whether an output guards a type wherever it is returned. A boolean or a
	 * number means something else in each method, and so guards only the methods that
	 * name it.
	 */
	static boolean isGuardedByType(JavaType type) {
		return type.isEnumType() || !ReturnKind.isScalar(type.getRawClass());
	}

	/**
	 * Returns how many containers are around a type in the content, or -1 if it is not in
	 * there. A class without type arguments stands for any.
	 */
	int levelsAround(JavaType type) {
		List<JavaType> layers = layers();
		boolean raw = type.equals(TypeFactory.defaultInstance().constructType(type.getRawClass()));
		return IntStream.range(0, layers.size())
			.filter((i) -> raw ? layers.get(i).hasRawClass(type.getRawClass()) : layers.get(i).equals(type))
			.findFirst()
			.orElse(-1);
	}

	@Override
	public String toString() {
		return this.method.getDeclaringClass().getName() + "." + this.method.getName();
	}

}
