package io.github.jsonguardrail.internal.type;

import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedArrayType;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.introspect.AnnotatedMethod;
import com.fasterxml.jackson.databind.introspect.AnnotatedParameter;
import dev.langchain4j.model.output.structured.Description;
import org.jspecify.annotations.Nullable;

/**
 * What the source says about one use of a type, beyond what Jackson reads: whether it may
 * be null, its constraints and its description.
 *
 * @param annotations the annotations on the declaration and on its type
 * @param type the annotated type, where there is one
 * @param kotlinType the {@code KType}, for a member of a Kotlin class
 */
record TypeUse(Set<Annotation> annotations, @Nullable AnnotatedType type, @Nullable Object kotlinType) {

	static final TypeUse NONE = new TypeUse(Set.of(), null, null);

	/**
	 * Gathers what the field, the getter and the writing member of a property say.
	 */
	static TypeUse of(Class<?> owner, String javaName, @Nullable AnnotatedMember writer,
			@Nullable AnnotatedMethod getter, boolean kotlin) {
		Set<Annotation> annotations = new LinkedHashSet<>();
		List<AnnotatedType> types = new ArrayList<>();
		BiConsumer<AnnotatedElement, AnnotatedType> add = (element, type) -> {
			Collections.addAll(annotations, element.getAnnotations());
			Collections.addAll(annotations, type.getAnnotations());
			types.add(type);
		};
		field(owner, javaName).ifPresent((field) -> add.accept(field, field.getAnnotatedType()));
		if (getter != null) {
			add.accept(getter.getAnnotated(), getter.getAnnotated().getAnnotatedReturnType());
		}
		if (writer != null && writer.getMember() instanceof Executable executable
				&& executable.getParameterCount() > 0) {
			Parameter parameter = executable.getParameters()[(writer instanceof AnnotatedParameter creator)
					? creator.getIndex() : 0];
			add.accept(parameter, parameter.getAnnotatedType());
		}
		return new TypeUse(annotations, types.isEmpty() ? null : types.get(0),
				kotlin ? KotlinTypes.ofProperty(owner, javaName) : null);
	}

	private static Optional<Field> field(Class<?> owner, String name) {
		return Stream.<Class<?>>iterate(owner, Objects::nonNull, Class::getSuperclass)
			.flatMap((type) -> Arrays.stream(type.getDeclaredFields()))
			.filter((field) -> field.getName().equals(name))
			.findFirst();
	}

	/**
	 * Returns the use of the element, the map value or the content of an
	 * {@code Optional}.
	 */
	TypeUse content() {
		AnnotatedType content = null;
		if (this.type instanceof AnnotatedArrayType array) {
			content = array.getAnnotatedGenericComponentType();
		}
		else if (this.type instanceof AnnotatedParameterizedType parameterized) {
			AnnotatedType[] arguments = parameterized.getAnnotatedActualTypeArguments();
			content = (arguments.length > 0) ? arguments[arguments.length - 1] : null;
		}
		// A constraint written before an array's type lands on the component too, but is
		// checked on the array only.
		Set<Annotation> onContent = (content == null) ? Set.of()
				: Arrays.stream(content.getAnnotations())
					.filter((annotation) -> !(this.type instanceof AnnotatedArrayType) || isNullable(annotation))
					.collect(Collectors.toCollection(LinkedHashSet::new));
		return new TypeUse(onContent, content, (this.kotlinType != null) ? KotlinTypes.content(this.kotlinType) : null);
	}

	boolean isNullable() {
		return this.annotations.stream().anyMatch(TypeUse::isNullable)
				|| (this.kotlinType != null && KotlinTypes.isNullable(this.kotlinType));
	}

	private static boolean isNullable(Annotation annotation) {
		return annotation.annotationType().getSimpleName().equals("Nullable");
	}

	Optional<String> description() {
		return this.annotations.stream()
			.filter(Description.class::isInstance)
			.map((annotation) -> String.join(" ", ((Description) annotation).value()))
			.findFirst();
	}

}
