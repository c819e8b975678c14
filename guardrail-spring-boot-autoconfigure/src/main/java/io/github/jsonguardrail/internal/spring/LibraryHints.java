package io.github.jsonguardrail.internal.spring;

import java.util.List;
import java.util.stream.Stream;

import com.fasterxml.jackson.databind.util.ClassUtil;
import io.github.jsonguardrail.Checked;
import io.github.jsonguardrail.Evidence;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.JsonGuardrail;
import io.github.jsonguardrail.internal.guard.CheckedJson;
import io.github.jsonguardrail.internal.guard.CheckedValue;
import io.github.jsonguardrail.internal.guard.GivenSettings;
import io.github.jsonguardrail.internal.service.ReturnValueCheck;
import io.github.jsonguardrail.internal.service.ServiceInternals;
import io.github.jsonguardrail.internal.shape.jackson.StandardModule;
import io.github.jsonguardrail.problem.Problem;
import org.jspecify.annotations.Nullable;

import org.springframework.aot.hint.MemberCategory;
import org.springframework.aot.hint.RuntimeHints;
import org.springframework.aot.hint.RuntimeHintsRegistrar;
import org.springframework.aot.hint.TypeReference;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/**
 * Registers what the starter itself looks up by name or by reflection, in any
 * application.
 */
final class LibraryHints implements RuntimeHintsRegistrar {

	private static final List<String> LOOKED_UP = List.of("dev.langchain4j.service.AiServices",
			"dev.langchain4j.service.tool.DefaultToolExecutor", "jakarta.validation.Validator",
			"com.ibm.icu.text.RuleBasedNumberFormat", "dev.langchain4j.model.openai.LogProb",
			"org.hibernate.validator.messageinterpolation.HibernateMessageInterpolatorContext",
			JsonGuardrail.class.getName(), JsonExtractorOutputGuardrail.class.getName(),
			"io.github.jsonguardrail.internal.service.ServiceStreamAdapter", "dev.langchain4j.service.tool.ToolService",
			"io.github.jsonguardrail.internal.service.HoldingToolService");

	private static final List<String> RESOURCES = List.of("META-INF/maven/dev.langchain4j/langchain4j/pom.properties",
			"META-INF/maven/dev.langchain4j/langchain4j-core/pom.properties", "META-INF/services/dev.langchain4j.spi.*",
			"jakarta/validation/Validator.class", "dev/harrel/jsonschema/Validator.class");

	@Override
	public void registerHints(RuntimeHints hints, @Nullable ClassLoader classLoader) {
		RESOURCES.forEach(hints.resources()::registerPattern);
		present(LOOKED_UP, classLoader).forEach((type) -> registerMembers(hints, type));
		present(StandardModule.NAMES, classLoader)
			.forEach((module) -> hints.reflection().registerType(module, MemberCategory.INVOKE_DECLARED_CONSTRUCTORS));
		// Nested classes are included because a service's invocation handler is an
		// anonymous class within DefaultAiServices.
		present(ServiceInternals.REFLECTED, classLoader).flatMap((type) -> Stream.of(type.getNestMembers()))
			.flatMap((type) -> Stream.<Class<?>>iterate(type, (level) -> level != null && !ClassUtil.isJDKClass(level),
					Class::getSuperclass))
			.forEach((type) -> registerFields(hints, type));
		// Settings are bound, and merged, by the components of their records.
		Stream.of(GivenSettings.class.getNestMembers(), GuardrailProperties.class.getNestMembers())
			.flatMap(Stream::of)
			.forEach((type) -> registerMembers(hints, type));
		// An application's own mapper may write or read a Checked.
		Stream.of(Checked.class, CheckedValue.class, CheckedJson.class, Evidence.class, Problem.class)
			.flatMap((type) -> Stream.of(type.getNestMembers()))
			.forEach((type) -> registerMembers(hints, type));
		// A validator reads the type arguments of each value extractor, and of what it
		// extracts from.
		Stream.of("ResultExtractor", "StageExtractor", "CheckedExtractor", "StreamExtractor", "FinishedStream")
			.forEach((name) -> hints.reflection()
				.registerType(TypeReference.of(ReturnValueCheck.class.getName() + "$" + name)));
	}

	/**
	 * Registers a class's constructors, methods and fields for reflection.
	 */
	static void registerMembers(RuntimeHints hints, Class<?> type) {
		hints.reflection()
			.registerType(reference(type), MemberCategory.INVOKE_DECLARED_CONSTRUCTORS,
					MemberCategory.INVOKE_DECLARED_METHODS, MemberCategory.INVOKE_PUBLIC_METHODS);
		registerFields(hints, type);
	}

	/**
	 * Registers each field by name, since Spring 6 and 7 have different member categories
	 * for fields.
	 */
	private static void registerFields(RuntimeHints hints, Class<?> type) {
		hints.reflection()
			.registerType(reference(type),
					(hint) -> ReflectionUtils.doWithLocalFields(type, (field) -> hint.withField(field.getName())));
	}

	/**
	 * Refers to a class by its name, since {@code TypeReference.of(Class)} throws for an
	 * anonymous or local class.
	 */
	static TypeReference reference(Class<?> type) {
		return TypeReference.of(type.getName());
	}

	/** Returns those of the named classes that the application has. */
	static Stream<Class<?>> present(List<String> names, @Nullable ClassLoader classLoader) {
		return names.stream()
			.filter((name) -> ClassUtils.isPresent(name, classLoader))
			.map((name) -> ClassUtils.resolveClassName(name, classLoader));
	}

}
