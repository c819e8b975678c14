package io.github.jsonguardrail.internal.type;

import java.io.Serializable;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.Module;
import com.fasterxml.jackson.databind.type.TypeFactory;

/**
 * Recognizes the types that are sure to bind without a warning: records and enums that
 * give Jackson nothing to choose or to refuse. Their deserializers, which would be most
 * of the starter's share of the start-up, can wait for the first call. It finds no fault
 * and describes nothing; wherever it has a doubt, {@link BoundType} decides.
 */
public final class PlainTypes {

	private static final Set<String> VALUES = Set.of("boolean", "int", "long", "double", "float", "java.lang.Boolean",
			"java.lang.Integer", "java.lang.Long", "java.lang.Double", "java.lang.Float", "java.lang.String",
			"java.math.BigDecimal", "java.math.BigInteger", "java.util.UUID", "java.net.URI");

	private static final Set<String> TIMES = Set.of("java.time.LocalDate", "java.time.LocalTime",
			"java.time.LocalDateTime", "java.time.OffsetDateTime", "java.time.ZonedDateTime", "java.time.Instant",
			"java.time.Duration");

	private static final Pattern DESCRIPTIVE = Pattern
		.compile("io.github.jsonguardrail.JsonGuardrail|dev.langchain4j.model.output.structured.Description"
				+ "|com.fasterxml.jackson.annotation.Json(Class|Property)Description|org.jspecify.*|.*\\.Nullable");

	private static final Pattern CONSTRAINT = Pattern.compile("jakarta.validation.(Valid|constraints.*)");

	/** Jackson may take such a method for a property or a creator. */
	private static final Pattern IMPLICIT = Pattern.compile("(get|set|is).*|valueOf|fromString");

	private final StandardModule standard;

	/** The classes that were met, by whether validation reached them. */
	private final Set<Map.Entry<Class<?>, Boolean>> seen = new HashSet<>();

	private PlainTypes(StandardModule standard) {
		this.standard = standard;
	}

	/**
	 * Returns whether a type is plain. None is where a module of the user's has a say.
	 */
	public static boolean include(JavaType type, List<Module> modules) {
		StandardModule standard = StandardModule.alone(modules);
		return standard != null && new PlainTypes(standard).isPlain(type, TypeUse.NONE, true);
	}

	private boolean isPlain(Type declared, TypeUse use, boolean validated) {
		Class<?> raw = TypeFactory.rawClass(declared);
		if (VALUES.contains(raw.getName())
				|| (TIMES.contains(raw.getName()) && this.standard.has(StandardModule.TIME))) {
			return true;
		}
		if (raw.isRecord() || raw.isEnum()) {
			boolean reached = validated && use.isCascaded();
			return !this.seen.add(Map.entry(raw, reached)) || isPlainClass(raw, reached);
		}
		JavaType type = TypeFactory.defaultInstance().constructType(declared);
		if (raw == Optional.class) {
			return this.standard.has(StandardModule.JDK_8)
					&& isPlain(type.containedTypeOrUnknown(0), use.content(type), validated);
		}
		return (raw.isArray() || raw == List.class || raw == Set.class
				|| (raw == Map.class && type.getKeyType().hasRawClass(String.class)))
				&& isPlain(type.getContentType(), use.content(type), validated);
	}

	private boolean isPlainClass(Class<?> type, boolean validated) {
		if (type.getModule().isNamed() || type.getTypeParameters().length > 0
				|| !List.of(Serializable.class).containsAll(List.of(type.getInterfaces())) || !areOnlyDescribed(type)
				|| !areOnlyDescribed(type.getDeclaredConstructors())) {
			return false;
		}
		boolean plain = type.isRecord() ? isPlainRecord(type, validated) : type.getEnumConstants().length > 0
				&& areOnlyDescribed(type.getDeclaredFields()) && areOnlyDescribed(type.getDeclaredMethods());
		return plain && !Warnings.hasHiddenConstraints(type);
	}

	private boolean isPlainRecord(Class<?> type, boolean validated) {
		RecordComponent[] components = type.getRecordComponents();
		Constructor<?>[] constructors = type.getDeclaredConstructors();
		List<Method> others = new ArrayList<>(List.of(type.getDeclaredMethods()));
		Set<String> keys = new HashSet<>();
		for (int i = 0; i < components.length && constructors.length == 1; i++) {
			RecordComponent component = components[i];
			if (!isPlainComponent(component, constructors[0].getParameters()[i], keys, validated)) {
				return false;
			}
			others.remove(component.getAccessor());
		}
		return components.length > 0 && constructors.length == 1 && others.stream()
			.allMatch((method) -> areOnlyDescribed(method) && !IMPLICIT.matcher(method.getName()).matches());
	}

	private boolean isPlainComponent(RecordComponent component, Parameter parameter, Set<String> keys,
			boolean validated) {
		String name = component.getName();
		TypeUse use = TypeUse.of(TypeUse.field(component.getDeclaringRecord(), name), component.getAccessor(),
				parameter, null);
		Set<Annotation> others = use.everyAnnotation();
		others.removeIf((mark) -> is(DESCRIPTIVE, mark)
				|| (component.getType() == String.class && TypeUse.marksQuotation(mark)));
		JsonProperty json = parameter.getAnnotation(JsonProperty.class);
		if (json != null && json.access() == JsonProperty.Access.AUTO
				&& (json.value().isEmpty() || json.value().equals(name) || keys.add(json.value()))) {
			others.remove(json);
		}
		boolean harmless = others.isEmpty() || (validated && others.stream().allMatch((mark) -> is(CONSTRAINT, mark))
				&& use.everyAnnotation(TypeUse.Site::checked).containsAll(others));
		return harmless && keys.add(name) && isPlain(component.getGenericType(), use, validated);
	}

	private static boolean areOnlyDescribed(AnnotatedElement... elements) {
		for (AnnotatedElement element : elements) {
			for (Annotation annotation : element.getAnnotations()) {
				if (!is(DESCRIPTIVE, annotation)) {
					return false;
				}
			}
		}
		return true;
	}

	private static boolean is(Pattern kind, Annotation annotation) {
		return kind.matcher(annotation.annotationType().getName()).matches();
	}

}
