package io.github.jsonguardrail.internal.jackson;

import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedArrayType;
import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.databind.JavaType;
import dev.langchain4j.model.output.structured.Description;
import io.github.jsonguardrail.internal.shape.Shape;
import io.github.jsonguardrail.internal.shape.Slot;
import org.jspecify.annotations.Nullable;

/**
 * What the source says about one use of a type, beyond what Jackson reads: whether it may
 * be null, its constraints and its description.
 *
 * @param sites the places where the type is written
 * @param kotlinType the {@code KType}, for a member of a Kotlin class
 * @param relation what the use is to its declaration
 * @param quoted whether its container is {@code @Verbatim}
 */
record TypeUse(List<Site> sites, @Nullable Object kotlinType, Relation relation, boolean quoted) {

	/** The use of a whole answer, of which every element is validated. */
	static final TypeUse NONE = new TypeUse(List.of(), null, Relation.ANSWER, false);

	private static final Pattern GETTER = Pattern.compile("get|is|has");

	/**
	 * Gathers what the field, the getter and the writing parameter of a property say.
	 */
	static TypeUse of(@Nullable Field field, @Nullable Method getter, @Nullable Parameter writer,
			@Nullable Object kotlinType) {
		List<Site> sites = new ArrayList<>();
		if (field != null) {
			sites.add(new Site(List.of(field.getAnnotations()), field.getAnnotatedType(), true));
		}
		if (getter != null) {
			sites.add(new Site(List.of(getter.getAnnotations()), getter.getAnnotatedReturnType(),
					GETTER.matcher(getter.getName()).lookingAt()));
		}
		if (writer != null) {
			List<Annotation> declared = new ArrayList<>(List.of(writer.getAnnotations()));
			if (writer.getDeclaringExecutable() instanceof Method setter) {
				Collections.addAll(declared, setter.getAnnotations());
			}
			sites.add(new Site(declared, writer.getAnnotatedType(), false));
		}
		return new TypeUse(sites, kotlinType, Relation.MEMBER, false);
	}

	/**
	 * Gathers what each declaration of a method says of one parameter.
	 */
	static TypeUse ofParameter(List<Method> declarations, int index, @Nullable Object kotlinType) {
		List<Site> sites = declarations.stream()
			.map((method) -> method.getParameters()[index])
			.map((parameter) -> new Site(List.of(parameter.getAnnotations()), parameter.getAnnotatedType(), true))
			.toList();
		// An argument is validated as an answer is, with or without @Valid.
		return new TypeUse(sites, kotlinType, Relation.ANSWER, false);
	}

	/**
	 * Returns the annotations on the declaration and on its type.
	 */
	List<Annotation> annotations() {
		return this.sites.stream()
			.flatMap((site) -> Stream.concat(site.declared().stream(), Stream.of(site.type().getAnnotations())))
			.toList();
	}

	/**
	 * Returns those of them that stand where a validator looks.
	 */
	List<Annotation> checked() {
		return this.sites.stream().filter(Site::checked).flatMap((site) -> site.declared().stream()).toList();
	}

	static Stream<Field> fields(Class<?> owner) {
		return Stream.<Class<?>>iterate(owner, Objects::nonNull, Class::getSuperclass)
			.flatMap((type) -> Arrays.stream(type.getDeclaredFields()))
			.filter((field) -> !Modifier.isStatic(field.getModifiers()));
	}

	static @Nullable Field field(Class<?> owner, String name) {
		for (Field field : owner.getDeclaredFields()) {
			if (field.getName().equals(name) && !Modifier.isStatic(field.getModifiers())) {
				return field;
			}
		}
		return (owner.getSuperclass() != null) ? field(owner.getSuperclass(), name) : null;
	}

	/**
	 * Returns the use of the element, the map value or the content of an
	 * {@code Optional}.
	 */
	TypeUse content(JavaType container) {
		List<Site> contents = this.sites.stream().flatMap(Site::content).toList();
		Relation inner = (this.relation == Relation.MEMBER && isCascaded()) ? Relation.CASCADED_CONTENT
				: Relation.CONTENT;
		return new TypeUse(contents, (this.kotlinType != null) ? KotlinTypes.content(this.kotlinType) : null,
				(this.relation == Relation.ANSWER) ? Relation.ANSWER : inner,
				!container.isMapLikeType() && isVerbatim());
	}

	boolean isVerbatim() {
		return this.quoted || annotations().stream().anyMatch(TypeUse::marksQuotation);
	}

	static boolean marksQuotation(Annotation annotation) {
		return annotation.annotationType().getName().equals("io.github.jsonguardrail.Verbatim");
	}

	/**
	 * Returns the slot that was read from this use, or a fault where it has a
	 * {@code @Verbatim} that marks no text, number or date.
	 */
	Slot requireQuotable(Slot slot, String member) {
		if (everyAnnotation().stream().noneMatch(TypeUse::marksQuotation)
				|| slot.selfAndContents().anyMatch(Slot::verbatim)) {
			return slot;
		}
		return Slot.of(new Shape.Unbindable(
				member + " is @Verbatim, but is no String, number or date, nor a collection, array or"
						+ " Optional of them: move the annotation to the value that is quoted"));
	}

	boolean isCascaded() {
		return this.relation == Relation.ANSWER || this.relation == Relation.CASCADED_CONTENT
				|| checked().stream().anyMatch(Constraints::isCascade);
	}

	/**
	 * Returns the annotations at any depth of the type, in some of the places where it is
	 * written.
	 */
	Set<Annotation> everyAnnotation(Predicate<Site> places) {
		Set<Annotation> found = new HashSet<>();
		for (Site site : this.sites) {
			if (places.test(site)) {
				found.addAll(site.declared());
				found.addAll(annotationsIn(site.type()));
			}
		}
		return found;
	}

	Set<Annotation> everyAnnotation() {
		return everyAnnotation((site) -> true);
	}

	static List<Annotation> annotationsIn(AnnotatedType type) {
		List<Annotation> found = new ArrayList<>(List.of(type.getAnnotations()));
		arguments(type).forEach((argument) -> found.addAll(annotationsIn(argument)));
		return found;
	}

	static List<AnnotatedType> arguments(AnnotatedType type) {
		if (type instanceof AnnotatedArrayType array) {
			return List.of(array.getAnnotatedGenericComponentType());
		}
		return (type instanceof AnnotatedParameterizedType parameterized)
				? List.of(parameterized.getAnnotatedActualTypeArguments()) : List.of();
	}

	boolean isNullable() {
		return annotations().stream()
			.anyMatch((annotation) -> annotation.annotationType().getSimpleName().equals("Nullable"))
				|| (this.kotlinType != null && KotlinTypes.isNullable(this.kotlinType));
	}

	static Optional<String> description(Collection<Annotation> annotations) {
		Optional<String> jacksons = Optional.empty();
		for (Annotation annotation : annotations) {
			if (annotation instanceof Description description) {
				return Optional.of(String.join(" ", description.value()));
			}
			if (annotation instanceof JsonPropertyDescription description) {
				jacksons = Optional.of(description.value());
			}
		}
		return jacksons;
	}

	/**
	 * One place where a type is written.
	 *
	 * @param declared the annotations that belong to this place
	 * @param type the type, with its annotations
	 * @param checked whether a validator looks here
	 */
	record Site(List<Annotation> declared, AnnotatedType type, boolean checked) {

		Stream<Site> content() {
			List<AnnotatedType> arguments = arguments(this.type);
			if (arguments.isEmpty()) {
				return Stream.empty();
			}
			// A constraint written before an array's type lands on the component too, but
			// is never checked there.
			AnnotatedType content = arguments.get(arguments.size() - 1);
			return Stream.of(new Site(List.of(content.getAnnotations()), content,
					this.checked && !(this.type instanceof AnnotatedArrayType)));
		}

	}

	enum Relation {

		ANSWER, MEMBER, CONTENT,

		/** {@code @Valid} on a member that is a container reaches one level down. */
		CASCADED_CONTENT

	}

}
