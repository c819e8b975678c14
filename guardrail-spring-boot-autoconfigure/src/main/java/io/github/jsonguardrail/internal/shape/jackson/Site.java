package io.github.jsonguardrail.internal.shape.jackson;

import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedArrayType;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.AnnotatedTypeVariable;
import java.lang.reflect.AnnotatedWildcardType;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One place where a type is written, such as a field, a getter's result or a parameter.
 *
 * @param declared the annotations that belong to this place
 * @param type the type, with its annotations
 * @param checked whether a validator looks here
 * @param nullMarked whether the place is in {@code @NullMarked} code
 */
record Site(List<Annotation> declared, AnnotatedType type, boolean checked, boolean nullMarked) {

	private static final Pattern GETTER = Pattern.compile("get|is|has");

	Site(List<Annotation> declared, AnnotatedType type, boolean checked) {
		this(declared, type, checked, false);
	}

	static Site of(Field field) {
		return new Site(List.of(field.getAnnotations()), field.getAnnotatedType(), true,
				NullMarking.covers(field.getDeclaringClass()));
	}

	/** A validator calls {@code getName()}, but not {@code name()}. */
	static Site ofAccessor(Method accessor) {
		return new Site(List.of(accessor.getAnnotations()), accessor.getAnnotatedReturnType(),
				GETTER.matcher(accessor.getName()).lookingAt(), NullMarking.covers(accessor));
	}

	/**
	 * Returns the parameter of a creator or a setter. A validator that is given the
	 * object does not look there.
	 */
	static Site ofWriter(Parameter parameter) {
		List<Annotation> declared = new ArrayList<>(List.of(parameter.getAnnotations()));
		if (parameter.getDeclaringExecutable() instanceof Method setter) {
			Collections.addAll(declared, setter.getAnnotations());
		}
		return new Site(declared, parameter.getAnnotatedType(), false,
				NullMarking.covers(parameter.getDeclaringExecutable()));
	}

	/** A type variable or a wildcard may stand for a nullable type. */
	boolean forbidsNull() {
		return (this.nullMarked && !(this.type instanceof AnnotatedTypeVariable)
				&& !(this.type instanceof AnnotatedWildcardType))
				|| Stream.concat(this.declared.stream(), Stream.of(this.type.getAnnotations()))
					.anyMatch(Annotations::isNonNull);
	}

	List<Annotation> everyAnnotation() {
		return Stream.concat(this.declared.stream(), Annotations.annotationsIn(this.type).stream()).toList();
	}

	Stream<Site> content() {
		List<AnnotatedType> arguments = Annotations.arguments(this.type);
		if (arguments.isEmpty()) {
			return Stream.empty();
		}
		// A constraint written before an array's type lands on the component too, but
		// is never checked there.
		AnnotatedType content = arguments.get(arguments.size() - 1);
		return Stream.of(new Site(List.of(content.getAnnotations()), content,
				this.checked && !(this.type instanceof AnnotatedArrayType), this.nullMarked));
	}

}
