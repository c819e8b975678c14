package io.github.jsonguardrail;

import java.lang.reflect.Field;
import java.util.List;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.langchain4j.service.tool.ToolExecution;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.equivalentTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

class ArchitectureTests {

	private static final String ROOT = "io.github.jsonguardrail";

	/** The public API's own package is not listed, since any other may use its types. */
	private static final List<String> TOP_DOWN = List.of(".autoconfigure", ".internal.observation", ".observation",
			".internal.declaration", ".internal.aiservice", ".internal.tool", ".internal.loop", ".internal.call",
			".internal.output", ".internal.settings", ".internal.provider", ".internal.preview", ".internal.schema",
			".internal.format", ".internal.check", ".internal.grounding", ".internal.read", ".internal.scan",
			".internal.jackson", ".internal.shape", ".internal.verdict", ".internal.json", ".problem");

	private static final JavaClasses CLASSES = new ClassFileImporter()
		.withImportOption(new ImportOption.DoNotIncludeTests())
		.withImportOption((location) -> !location.contains("/test-classes/"))
		.importPackages(ROOT);

	/**
	 * A failed call's exception lists these. The class is only a type argument on the way
	 * there, so it is never loaded where the library of AI services is absent.
	 */
	private static final DescribedPredicate<JavaClass> TOOL_EXECUTION = equivalentTo(ToolExecution.class);

	private static String[] packages(List<String> suffixes) {
		return suffixes.stream().map((suffix) -> ROOT + suffix).toArray(String[]::new);
	}

	@Test
	void dependenciesPointDown() {
		assertThat(CLASSES.stream().map(JavaClass::getPackageName).distinct().filter((name) -> !name.equals(ROOT)))
			.containsExactlyInAnyOrder(packages(TOP_DOWN));
		for (int level = 1; level < TOP_DOWN.size(); level++) {
			noClasses().that()
				.resideInAPackage(ROOT + TOP_DOWN.get(level))
				.should()
				.dependOnClassesThat()
				.resideInAnyPackage(packages(TOP_DOWN.subList(0, level)))
				.check(CLASSES);
		}
	}

	@ParameterizedTest
	@CsvSource({ "org.springframework..,.internal.declaration", "io.micrometer..,.observation",
			"dev.langchain4j.service..,.internal.tool", "mutiny..,.internal.aiservice",
			"dev.langchain4j.model.chat..,.internal.check", "com.fasterxml..,.internal.json",
			"dev.langchain4j..,.internal.verdict" })
	void libraryIsUsedOnlyByTheTopLayers(String library, String lowest) {
		noClasses().that()
			.resideInAnyPackage(packages(TOP_DOWN.subList(TOP_DOWN.indexOf(lowest) + 1, TOP_DOWN.size())))
			.should()
			.dependOnClassesThat(resideInAPackage(library).and(not(TOOL_EXECUTION)))
			.check(CLASSES);
	}

	@Test
	void oneClassReflectsIntoLangChain4j() {
		noClasses().that()
			.resideInAnyPackage(packages(TOP_DOWN.subList(0, TOP_DOWN.indexOf(".internal.output") + 1)))
			.and()
			.doNotHaveSimpleName("ServiceInternals")
			.and()
			// It lists the names of fields, and reads none.
			.doNotHaveSimpleName("LibraryHints")
			.should()
			.dependOnClassesThat()
			.areAssignableTo(Field.class)
			.check(CLASSES);
	}

	@Test
	void publicApiNeedsNeitherSpringNorAiServices() {
		noClasses().that()
			.resideInAPackage(ROOT)
			.should()
			.dependOnClassesThat(
					resideInAnyPackage("org.springframework..", "io.micrometer..", "dev.langchain4j.service..")
						.and(not(TOOL_EXECUTION)))
			.check(CLASSES);
	}

	@Test
	void publicSurfaceIsWhatWasPromised() {
		assertThat(CLASSES.stream()
			.filter((type) -> type.getModifiers().contains(JavaModifier.PUBLIC)
					&& !type.getPackageName().contains(".internal"))
			.map(JavaClass::getSimpleName)).containsExactlyInAnyOrder("JsonExtractorOutputGuardrail", "Builder",
					"JsonGuardrail", "JsonGuardrailCustomizer", "OnTruncation", "InvalidReplyException", "Attempt",
					"Problem", "Kind", "JsonGuardrailAutoConfiguration", "JsonGuardrailAttacher", "OutputRule",
					"ToolRule", "ToolCall", "TypedStream", "Evidence", "Checked", "Source", "RuleContext", "Verbatim",
					"GuardrailObservationContext", "GuardrailObservationConvention",
					"DefaultGuardrailObservationConvention", "GuardrailObservationDocumentation",
					"LowCardinalityKeyNames");
	}

}
