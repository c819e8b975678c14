package io.github.jsonguardrail.internal.shape.jackson;

import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import io.github.jsonguardrail.internal.shape.Slot.Nulls;
import org.jspecify.annotations.Nullable;

/**
 * What the annotations say about one use of a type, beyond what Jackson reads: whether it
 * may be null, its constraints and its description. A property's type is written at
 * several {@link Site sites}, such as its field, its getter and a constructor's
 * parameter, and all of them count.
 */
final class TypeUse {

	/** The use of a whole answer, of which every element is validated. */
	static final TypeUse ANSWER = new TypeUse(List.of(), null, Relation.ANSWER, false);

	/** A use that nothing is written on, and that validation does not reach. */
	static final TypeUse UNCHECKED = ofMember(List.of(), null);

	private final List<Site> sites;

	private final @Nullable Object kotlinType;

	private final Relation relation;

	private final boolean verbatim;

	private final List<Annotation> annotations = new ArrayList<>();

	private final List<Annotation> checked = new ArrayList<>();

	/**
	 * Creates a use.
	 * @param sites the places where the type is written
	 * @param kotlinType the {@code KType}, for a member of a Kotlin class
	 * @param verbatim whether a {@code @Verbatim} elsewhere holds for it, as one on its
	 * container does
	 */
	TypeUse(List<Site> sites, @Nullable Object kotlinType, Relation relation, boolean verbatim) {
		this.sites = sites;
		this.kotlinType = kotlinType;
		this.relation = relation;
		for (Site site : sites) {
			this.annotations.addAll(site.declared());
			Collections.addAll(this.annotations, site.type().getAnnotations());
			this.checked.addAll(site.checked() ? site.declared() : List.of());
		}
		this.verbatim = verbatim || Annotations.anyVerbatim(this.annotations);
	}

	static TypeUse ofMember(List<Site> sites, @Nullable Object kotlinType) {
		return new TypeUse(sites, kotlinType, Relation.MEMBER, false);
	}

	/**
	 * Returns the use of a method's answer.
	 * @param wrappers how many types, such as {@code Result}, stand around the answer
	 */
	static TypeUse ofAnswer(Method method, Site site, int wrappers) {
		Object kotlinType = Annotations.hasKotlinTypes(method.getDeclaringClass()) ? KotlinTypes.ofResult(method)
				: null;
		for (int i = 0; i < wrappers && kotlinType != null; i++) {
			kotlinType = KotlinTypes.content(kotlinType);
		}
		return new TypeUse(List.of(new Site(site.declared(), site.type(), site.checked(), NullMarking.covers(method))),
				kotlinType, Relation.ANSWER, false);
	}

	/** Returns whether a method can forbid null for the elements of its answer. */
	static boolean hasNullness(Method method) {
		return NullMarking.covers(method) || Annotations.isKotlin(method.getDeclaringClass())
				|| Annotations.annotationsIn(method.getAnnotatedReturnType()).stream().anyMatch(Annotations::isNonNull);
	}

	TypeUse withVerbatim(boolean marked) {
		return marked ? new TypeUse(this.sites, this.kotlinType, this.relation, true) : this;
	}

	/**
	 * Returns the annotations on the declaration and on its type.
	 */
	List<Annotation> annotations() {
		return this.annotations;
	}

	/**
	 * Returns those of the annotations that stand where a validator looks.
	 */
	List<Annotation> checked() {
		return this.checked;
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
				!container.isMapLikeType() && this.verbatim);
	}

	/** Returns this use with one more place where the same type is written. */
	TypeUse and(Site site) {
		return new TypeUse(Stream.concat(this.sites.stream(), Stream.of(site)).toList(), this.kotlinType, this.relation,
				this.verbatim);
	}

	boolean isVerbatim() {
		return this.verbatim;
	}

	/** Returns whether {@code @Verbatim} stands at any depth of the type. */
	boolean mentionsVerbatim() {
		return this.verbatim || Annotations.anyVerbatim(everyAnnotation());
	}

	/**
	 * Returns whether {@code @Verbatim} stands on a type argument that is no container's
	 * content, such as a map's key.
	 */
	boolean marksKey() {
		return this.sites.stream().anyMatch((site) -> marksKey(site.type()));
	}

	private static boolean marksKey(AnnotatedType type) {
		List<AnnotatedType> arguments = Annotations.arguments(type);
		int last = arguments.size() - 1;
		return last >= 0 && (marksKey(arguments.get(last)) || arguments.subList(0, last)
			.stream()
			.anyMatch((key) -> Annotations.anyVerbatim(Annotations.annotationsIn(key))));
	}

	/** Returns whether validation goes on into an object that stands here. */
	boolean isCascaded() {
		return this.relation == Relation.ANSWER || this.relation == Relation.CASCADED_CONTENT
				|| this.checked.stream().anyMatch(Constraints::isCascade);
	}

	/**
	 * Returns the annotations at any depth of the type, in some of the places where it is
	 * written.
	 */
	Set<Annotation> everyAnnotation(Predicate<Site> places) {
		Set<Annotation> found = new HashSet<>();
		this.sites.stream().filter(places).forEach((site) -> found.addAll(site.everyAnnotation()));
		return found;
	}

	Set<Annotation> everyAnnotation() {
		return everyAnnotation((site) -> true);
	}

	boolean isNullable() {
		return this.annotations.stream()
			.anyMatch((annotation) -> annotation.annotationType().getSimpleName().equals("Nullable"))
				|| (this.kotlinType != null && KotlinTypes.isNullable(this.kotlinType));
	}

	/** Returns what becomes of null here, unless {@link #isNullable()}. */
	Nulls nulls(JavaType type) {
		if (type.isPrimitive()) {
			return Nulls.FORBIDDEN;
		}
		if (Constraints.forbidNull(this.checked)) {
			return Nulls.CHECKED_LATER;
		}
		boolean forbidden = this.sites.stream().anyMatch(Site::forbidsNull)
				|| (this.kotlinType != null && KotlinTypes.forbidsNull(this.kotlinType));
		// A JsonNode has a value of its own for null.
		return (forbidden && !type.hasRawClass(JsonNode.class)) ? Nulls.FORBIDDEN : Nulls.ACCEPTED;
	}

	/** What a use is to the declaration that it stands in. */
	enum Relation {

		/** The whole answer, or an element of it at any depth. */
		ANSWER,

		/** A property or a parameter. */
		MEMBER,

		/** An element of a member, such as {@code Line} in {@code List<Line>}. */
		CONTENT,

		/** The same under {@code @Valid List<Line>}, which reaches one level down. */
		CASCADED_CONTENT

	}

}
