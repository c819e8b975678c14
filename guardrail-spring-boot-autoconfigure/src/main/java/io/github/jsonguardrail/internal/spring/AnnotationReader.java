package io.github.jsonguardrail.internal.spring;

import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

import com.fasterxml.jackson.databind.JavaType;
import dev.langchain4j.agent.tool.Tool;
import io.github.jsonguardrail.JsonGuardrail;
import io.github.jsonguardrail.internal.service.ReturnKind;
import io.github.jsonguardrail.internal.shape.jackson.Layers;

import org.springframework.core.annotation.MergedAnnotation;
import org.springframework.core.annotation.MergedAnnotations;
import org.springframework.core.annotation.MergedAnnotations.SearchStrategy;
import org.springframework.util.ObjectUtils;

/**
 * Turns {@link JsonGuardrail} annotations into declarations. Reading one twice changes
 * nothing.
 */
record AnnotationReader(Declarations declarations) {

	private static final Set<String> NOT_SETTINGS = Set.of("name", "type");

	/**
	 * Declares a type, or the element of a container, if it is annotated.
	 */
	void readType(Type type) {
		for (JavaType layer : Layers.of(type)) {
			Class<?> raw = layer.getRawClass();
			MergedAnnotation<JsonGuardrail> annotation = MergedAnnotations.from(raw).get(JsonGuardrail.class);
			if (annotation.isPresent()) {
				requireNoType(annotation, raw);
				declare(annotation, nameOf(raw), raw, true);
			}
		}
	}

	/**
	 * Declares what a service's annotations ask for, and the annotated types that it
	 * returns.
	 * @return the output that each annotated method asks for
	 */
	Map<Method, Declaration> readService(Class<?> service) {
		Map<Method, Declaration> claims = new HashMap<>();
		for (ServiceMethod method : ServiceMethod.allOf(service)) {
			if (method.returnsValue()) {
				readType(method.content());
			}
			MergedAnnotation<JsonGuardrail> own = find(method.method());
			MergedAnnotation<JsonGuardrail> declaring = find(method.method().getDeclaringClass());
			MergedAnnotation<JsonGuardrail> shared = declaring.isPresent() ? declaring : find(service);
			if (own.isPresent() && !isForToolAlone(method, own)) {
				Type type = typeOf(method, own);
				boolean shareable = method.returnsText() || ServiceMethod.isGuardedByType(method.layers().get(0));
				claims.put(method.method(),
						declare(own, shareable ? nameOf(type) : OutputNames.of(method.method()), type, false));
			}
			else if (shared.isPresent() && method.returnsValue() && method.kind() != ReturnKind.SCALAR) {
				requireNoType(shared, void.class);
				claims.put(method.method(), declare(shared, nameOf(method.content()), method.content(), false));
			}
		}
		return claims;
	}

	/**
	 * A service's method can be a tool of another service. Where it has no answer to
	 * guard, its annotation is about the tool's arguments alone.
	 */
	private static boolean isForToolAlone(ServiceMethod method, MergedAnnotation<JsonGuardrail> annotation) {
		return method.method().isAnnotationPresent(Tool.class) && !method.returnsValue()
				&& !annotation.hasNonDefaultValue("type");
	}

	private static MergedAnnotation<JsonGuardrail> find(AnnotatedElement element) {
		return MergedAnnotations.from(element, SearchStrategy.TYPE_HIERARCHY).get(JsonGuardrail.class);
	}

	private Type typeOf(ServiceMethod method, MergedAnnotation<JsonGuardrail> annotation) {
		Class<?> given = annotation.getClass("type");
		if (!method.returnsValue() && !method.returnsText()) {
			throw new InvalidDeclarationException(source(annotation),
					"the method has a body, or returns nothing, an image or a type variable, and those are left to LangChain4j",
					"Remove the annotation, or put it on an abstract method that returns a value.");
		}
		if (given == void.class && method.returnsText()) {
			throw new InvalidDeclarationException(source(annotation),
					"the method returns text, and the annotation has no type",
					"Name the type that the text must bind to: @JsonGuardrail(type = Invoice.class).");
		}
		if (given == void.class) {
			return method.content();
		}
		if (method.returnsValue() && method.levelsAround(Layers.of(given).get(0)) < 0) {
			throw new InvalidDeclarationException(source(annotation),
					"its type is " + given.getName() + ", but the method returns " + method.content().getTypeName(),
					"Remove the type attribute.");
		}
		readType(given);
		return given;
	}

	/** Only a method's annotation may name a type. A class may repeat its own. */
	private static void requireNoType(MergedAnnotation<JsonGuardrail> annotation, Class<?> own) {
		Class<?> given = annotation.getClass("type");
		if (given != void.class && given != own) {
			throw new InvalidDeclarationException(source(annotation), "the type attribute is for methods only",
					"Move the annotation to the method that returns text or a stream.");
		}
	}

	private Declaration declare(MergedAnnotation<JsonGuardrail> annotation, String defaultName, Type type,
			boolean forType) {
		String source = source(annotation);
		Declaration output = this.declarations
			.named(annotation.hasNonDefaultValue("name") ? annotation.getString("name") : defaultName, source);
		output.addType(type, forType, source);
		for (Method member : JsonGuardrail.class.getDeclaredMethods()) {
			String attribute = member.getName();
			if (!NOT_SETTINGS.contains(attribute) && annotation.hasNonDefaultValue(attribute)) {
				Object value = annotation.getValue(attribute).orElseThrow();
				Object[] values = value.getClass().isArray() ? ObjectUtils.toObjectArray(value)
						: new Object[] { value };
				if (values.length > 1) {
					throw new InvalidDeclarationException(source, attribute + " has " + values.length + " values",
							"Give it one.");
				}
				output.addAttribute(new ConfiguredValue(OutputNames.kebab(attribute), values[0], source));
			}
		}
		return output;
	}

	/**
	 * An annotation without a name takes the name from its type's own annotation, so that
	 * the two are one output.
	 */
	private static String nameOf(Type type) {
		MergedAnnotation<JsonGuardrail> ofType = (type instanceof Class<?> raw)
				? MergedAnnotations.from(raw).get(JsonGuardrail.class) : MergedAnnotation.missing();
		return (ofType.isPresent() && ofType.hasNonDefaultValue("name")) ? ofType.getString("name")
				: OutputNames.of(type);
	}

	private static String source(MergedAnnotation<JsonGuardrail> annotation) {
		Object element = annotation.getSource();
		return "@JsonGuardrail on " + ((element instanceof Method method) ? ServiceMethod.of(method)
				: (element instanceof Class<?> type) ? type.getName() : element);
	}

}
