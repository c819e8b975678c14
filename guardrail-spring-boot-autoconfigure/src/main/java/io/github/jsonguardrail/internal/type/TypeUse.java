package io.github.jsonguardrail.internal.type;

import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedArrayType;
import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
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
 * @param checked those of them that stand where a validator looks
 * @param sites the places where the type is written
 * @param kotlinType the {@code KType}, for a member of a Kotlin class
 * @param relation what the use is to its declaration
 */
record TypeUse(Set<Annotation> annotations, Set<Annotation> checked, List<Site> sites, @Nullable Object kotlinType,
		Relation relation) {

	/** The use of a whole answer, of which every element is validated. */
	static final TypeUse NONE = new TypeUse(Set.of(), Set.of(), List.of(), null, Relation.ANSWER);

	/**
	 * Gathers what the field, the getter and the writing member of a property say.
	 */
	static TypeUse of(@Nullable Field field, @Nullable Method getter, @Nullable AnnotatedMember writer,
			@Nullable Object kotlinType) {
		List<Site> sites = new ArrayList<>();
		if (field != null) {
			sites.add(new Site(List.of(field.getAnnotations()), field.getAnnotatedType(), true));
		}
		if (getter != null) {
			sites.add(new Site(List.of(getter.getAnnotations()), getter.getAnnotatedReturnType(),
					Stream.of("get", "is", "has").anyMatch(getter.getName()::startsWith)));
		}
		if (writer != null && writer.getMember() instanceof Executable executable
				&& executable.getParameterCount() > 0) {
			Parameter parameter = executable.getParameters()[(writer instanceof AnnotatedParameter creator)
					? creator.getIndex() : 0];
			List<Annotation> declared = new ArrayList<>(List.of(parameter.getAnnotations()));
			if (writer instanceof AnnotatedMethod) {
				Collections.addAll(declared, executable.getAnnotations());
			}
			sites.add(new Site(declared, parameter.getAnnotatedType(), false));
		}
		return of(sites, kotlinType, Relation.MEMBER);
	}

	static TypeUse of(List<Site> sites, @Nullable Object kotlinType, Relation relation) {
		Set<Annotation> annotations = new LinkedHashSet<>();
		Set<Annotation> checked = new LinkedHashSet<>();
		for (Site site : sites) {
			annotations.addAll(site.declared());
			Collections.addAll(annotations, site.type().getAnnotations());
			if (site.checked()) {
				checked.addAll(site.declared());
			}
		}
		return new TypeUse(annotations, checked, sites, kotlinType, relation);
	}

	static Stream<Field> fields(Class<?> owner) {
		return Stream.<Class<?>>iterate(owner, Objects::nonNull, Class::getSuperclass)
			.flatMap((type) -> Arrays.stream(type.getDeclaredFields()))
			.filter((field) -> !Modifier.isStatic(field.getModifiers()));
	}

	/**
	 * Returns the use of the element, the map value or the content of an
	 * {@code Optional}.
	 */
	TypeUse content() {
		List<Site> contents = this.sites.stream().flatMap(Site::content).toList();
		Relation inner = (this.relation == Relation.MEMBER && isCascaded()) ? Relation.CASCADED_CONTENT
				: Relation.CONTENT;
		return of(contents, (this.kotlinType != null) ? KotlinTypes.content(this.kotlinType) : null,
				(this.relation == Relation.ANSWER) ? Relation.ANSWER : inner);
	}

	/**
	 * Returns this use of an element, marked as its container is.
	 */
	TypeUse inheritingVerbatim(TypeUse container) {
		Set<Annotation> inherited = new LinkedHashSet<>(this.annotations);
		container.annotations.stream().filter(TypeUse::isVerbatim).forEach(inherited::add);
		return new TypeUse(inherited, this.checked, this.sites, this.kotlinType, this.relation);
	}

	static boolean isVerbatim(Annotation annotation) {
		return annotation.annotationType().getName().equals("io.github.jsonguardrail.Verbatim");
	}

	/**
	 * Returns the slot that was read from this use, or a fault where it has a
	 * {@code @Verbatim} that marks no text.
	 */
	Slot requireVerbatimText(Slot slot, String member) {
		if (Stream.concat(everyAnnotation(true), everyAnnotation(false)).noneMatch(TypeUse::isVerbatim)
				|| slot.selfAndContents().anyMatch(Slot::verbatim)) {
			return slot;
		}
		return Slot.of(new Shape.Unbindable(member + " is @Verbatim, but is no String, nor a collection, array or"
				+ " Optional of them: move the annotation to the text that is quoted"));
	}

	boolean isCascaded() {
		return this.relation == Relation.ANSWER || this.relation == Relation.CASCADED_CONTENT
				|| this.checked.stream().anyMatch(Constraints::isCascade);
	}

	/**
	 * Returns the annotations at any depth of the type, where a validator looks or where
	 * it does not.
	 */
	Stream<Annotation> everyAnnotation(boolean whereChecked) {
		return this.sites.stream()
			.filter((site) -> site.checked() == whereChecked)
			.flatMap((site) -> Stream.concat(site.declared().stream(), annotationsIn(site.type())));
	}

	static Stream<Annotation> annotationsIn(AnnotatedType type) {
		return Stream.concat(Arrays.stream(type.getAnnotations()),
				arguments(type).stream().flatMap(TypeUse::annotationsIn));
	}

	static List<AnnotatedType> arguments(AnnotatedType type) {
		if (type instanceof AnnotatedArrayType array) {
			return List.of(array.getAnnotatedGenericComponentType());
		}
		return (type instanceof AnnotatedParameterizedType parameterized)
				? List.of(parameterized.getAnnotatedActualTypeArguments()) : List.of();
	}

	boolean isNullable() {
		return this.annotations.stream()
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
