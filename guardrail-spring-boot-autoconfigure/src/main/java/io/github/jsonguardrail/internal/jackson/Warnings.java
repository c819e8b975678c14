package io.github.jsonguardrail.internal.jackson;

import java.io.IOException;
import java.io.InputStream;
import java.lang.annotation.Annotation;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.util.ClassUtil;
import io.github.jsonguardrail.internal.shape.Struct;

/**
 * Notices what a developer wrote on a type that will have no effect.
 */
final class Warnings {

	private static final String JACKSON_3 = "tools.jackson.databind.annotation";

	private static final String JACKSON_2 = "com.fasterxml.jackson.databind.annotation";

	private final Set<String> found = new LinkedHashSet<>();

	List<String> toList() {
		return List.copyOf(this.found);
	}

	private void add(String sentence) {
		this.found.add(sentence);
	}

	void missingCascade(String member) {
		add(member + " holds a type with constraints, which are neither asked for nor checked:"
				+ " @Valid is missing. Add it to the member, or to the type argument as in List<@Valid Line>."
				+ " What only a creator or a converter takes is never validated.");
	}

	void checkClass(Class<?> type) {

		checkJackson(type.getName(), List.of(type.getAnnotations()));
		for (Class<?> parent : ClassUtil.findRawSuperTypes(type, Object.class, false)) {
			checkJackson(parent.getName(), List.of(parent.getAnnotations()));
		}
		if (hasHiddenConstraints(type)) {
			add(type.getName() + " has constraints, but they are not checked: Jakarta Validation is not on the class"
					+ " path. Add spring-boot-starter-validation.");
		}
	}

	/**
	 * Reflection leaves out an annotation whose class is absent, but the class file still
	 * names it.
	 */
	private static boolean hasHiddenConstraints(Class<?> type) {
		if (Constraints.API_PRESENT) {
			return false;
		}
		try (InputStream file = type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
			return file != null && new String(file.readAllBytes(), StandardCharsets.ISO_8859_1)
				.contains("Ljakarta/validation/constraints/");
		}
		catch (IOException ex) {
			return false;
		}
	}

	void checkMember(String member, TypeUse use) {
		checkJackson(member, use.annotations());
		Set<Annotation> checked = use.everyAnnotation(TypeUse.Site::checked);
		for (Annotation annotation : use.everyAnnotation()) {
			if (!checked.contains(annotation) && Constraints.isForValidator(annotation)) {
				add(member + " has a constraint or @Valid on a parameter, a setter or an accessor that is no getter,"
						+ " where it is not checked. Put it on the field (in Kotlin, with @field:).");
			}
			if (checked.contains(annotation) && annotation.annotationType().getName().startsWith("javax.validation.")) {
				add(member + " has an annotation of javax.validation, which is not checked. Use jakarta.validation.");
			}
		}
	}

	private void checkJackson(String place, Collection<Annotation> annotations) {
		for (Annotation annotation : annotations) {
			String name = annotation.annotationType().getSimpleName();
			if (annotation.annotationType().getPackageName().equals(JACKSON_3) && annotations.stream()
				.noneMatch((twin) -> twin.annotationType().getName().equals(JACKSON_2 + "." + name))) {
				add("%s has Jackson 3's @%s, which is ignored: replies are bound by Jackson 2. Add the annotation from %s."
					.formatted(place, name, JACKSON_2));
			}
		}
	}

	/**
	 * Names the fields that no JSON can fill, and that nothing says are meant to be so.
	 */
	void checkFields(BeanDescription bean, Struct struct, BeanView view) {
		Set<String> known = new HashSet<>(bean.getIgnoredPropertyNames());
		bean.findProperties().forEach((property) -> known.add(property.getInternalName()));
		struct.properties().forEach((property) -> known.add(property.javaName()));
		List<String> lost = Members.fields(bean.getBeanClass())
			.filter((field) -> (field.getModifiers() & (Modifier.TRANSIENT | Modifier.FINAL)) == 0)
			.filter((field) -> !known.contains(field.getName()) && !view.isIgnored(field.getName()))
			.filter((field) -> !isPlumbing(field, struct))
			.map(Field::getName)
			.toList();
		if (!lost.isEmpty()) {
			add(bean.getBeanClass().getName() + " has fields that are never read from a reply: "
					+ String.join(", ", lost) + ". Add getters or setters, or @JsonAutoDetect(fieldVisibility = ANY);"
					+ " or mark them @JsonIgnore.");
		}
	}

	/** Returns whether a field holds no data of its own, or is not the developer's. */
	private static boolean isPlumbing(Field field, Struct struct) {
		String name = field.getName().toLowerCase(Locale.ROOT);
		// A field such as mName or isPaid stands behind accessors of another name.
		boolean backsProperty = struct.properties()
			.stream()
			.anyMatch((property) -> !(property.accessor() instanceof Field) && !property.javaName().isEmpty()
					&& name.endsWith(property.javaName().toLowerCase(Locale.ROOT)));
		return backsProperty || name.contains("$") || ClassUtil.isJDKClass(field.getDeclaringClass())
				|| (struct.isOpen() && Map.class.isAssignableFrom(field.getType()))
				|| Annotations.has(field, "com.fasterxml.");
	}

}
