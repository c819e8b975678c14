package io.github.jsonguardrail.internal.call.tool;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.databind.Module;
import com.fasterxml.jackson.databind.introspect.AnnotatedClass;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.introspect.AnnotatedMethod;
import com.fasterxml.jackson.databind.introspect.NopAnnotationIntrospector;
import com.fasterxml.jackson.databind.introspect.VisibilityChecker;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.util.ClassUtil;
import org.jspecify.annotations.Nullable;

/**
 * Lets an argument's class be filled through its private fields, as LangChain4j fills it.
 * A class's own {@code @JsonAutoDetect} still decides.
 */
public final class BareFieldsModule extends SimpleModule {

	private static final Pattern ACCESSOR = Pattern.compile("(?:get|set|is)(\\P{Ll}.*)");

	/** Returns the modules that bind a tool's arguments, given those of an answer. */
	public static List<Module> addTo(List<Module> modules) {
		return Stream.concat(modules.stream(), Stream.of(new BareFieldsModule())).toList();
	}

	@Override
	public void setupModule(SetupContext context) {
		context.appendAnnotationIntrospector(new NopAnnotationIntrospector() {

			@Override
			public VisibilityChecker<?> findAutoDetectVisibility(AnnotatedClass type, VisibilityChecker<?> checker) {
				return isFilledByFields(type.getRawType()) ? checker.withFieldVisibility(JsonAutoDetect.Visibility.ANY)
						: checker;
			}

			@Override
			public @Nullable String findImplicitPropertyName(AnnotatedMember member) {
				return (member instanceof AnnotatedMethod method && isFilledByFields(method.getDeclaringClass()))
						? fieldBehind(method) : null;
			}

		});
	}

	/**
	 * Returns the name of the field that a getter or setter serves, if it has a usual
	 * one. Otherwise {@code isActive} and {@code setActive} would be two properties, and
	 * the model would have to give both.
	 */
	private static @Nullable String fieldBehind(AnnotatedMethod method) {
		Matcher accessor = ACCESSOR.matcher(method.getName());
		if (!accessor.matches() || (method.getParameterCount() == 1) != method.getName().startsWith("set")) {
			return null;
		}
		String property = accessor.group(1);
		List<String> fields = Stream
			.<Class<?>>iterate(method.getDeclaringClass(), Objects::nonNull, Class::getSuperclass)
			.flatMap((level) -> Stream.of(level.getDeclaredFields()))
			.filter((field) -> !Modifier.isStatic(field.getModifiers()))
			.map(Field::getName)
			.toList();
		String plain = Character.toLowerCase(property.charAt(0)) + property.substring(1);
		return Stream.of(plain, property, "is" + property, "m" + property, "_" + plain)
			.filter(fields::contains)
			.findFirst()
			.orElse(null);
	}

	/** A class with no plain constructor has said by its creator what it is made from. */
	private static boolean isFilledByFields(Class<?> type) {
		return !ClassUtil.isJDKClass(type)
				&& Stream.of(type.getDeclaredConstructors())
					.anyMatch((constructor) -> constructor.getParameterCount() == 0)
				&& Stream.of(type.getAnnotations())
					.noneMatch((annotation) -> annotation.annotationType().getName().equals("kotlin.Metadata"));
	}

}
