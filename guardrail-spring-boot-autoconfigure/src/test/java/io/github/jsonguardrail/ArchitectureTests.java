package io.github.jsonguardrail;

import java.lang.reflect.Field;
import java.util.List;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.equivalentTo;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameMatching;
import static com.tngtech.archunit.core.domain.properties.HasOwner.Predicates.With.owner;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

class ArchitectureTests {

	private static final String ROOT = "io.github.jsonguardrail";

	private static final String INTERNAL = ROOT + ".internal.";

	private static final List<String> TOP_DOWN = List.of("spring", "service", "call", "guard", "reply", "shape",
			"json");

	private static final JavaClasses CLASSES = new ClassFileImporter()
		.withImportOption(new ImportOption.DoNotIncludeTests())
		.withImportOption((location) -> !location.contains("/test-classes/"))
		.importPackages(ROOT);

	private static String[] packagesOf(List<String> groups) {
		return groups.stream().map((group) -> INTERNAL + group + "..").toArray(String[]::new);
	}

	private static String[] below(String group) {
		return packagesOf(TOP_DOWN.subList(TOP_DOWN.indexOf(group) + 1, TOP_DOWN.size()));
	}

	@Test
	void eachInternalClassIsInOneOfTheGroups() {
		classes().that()
			.resideInAPackage(INTERNAL + ".")
			.should()
			.resideInAnyPackage(packagesOf(TOP_DOWN))
			.check(CLASSES);
	}

	@ParameterizedTest
	@ValueSource(strings = { "spring", "service", "call", "guard", "reply", "shape" })
	void dependenciesPointDown(String group) {
		noClasses().that()
			.resideInAnyPackage(below(group))
			.should()
			.dependOnClassesThat()
			.resideInAPackage(INTERNAL + group + "..")
			.check(CLASSES);
	}

	@ParameterizedTest
	@CsvSource({ "org.springframework..,spring", "io.micrometer..,spring", "mutiny..,service",
			"dev.langchain4j.service..,call", "dev.langchain4j..,shape" })
	void libraryIsUsedOnlyByTheTopGroups(String library, String lowest) {
		noClasses().that()
			.resideInAnyPackage(below(lowest))
			.should()
			.dependOnClassesThat()
			.resideInAPackage(library)
			.check(CLASSES);
	}

	@Test
	void onlyTheGroupOfServicesReflectsIntoLangChain4j() {
		noClasses().that()
			.resideInAnyPackage(packagesOf(List.of("spring", "call")))
			.should()
			.callMethodWhere(
					target(owner(equivalentTo(Field.class))).and(target(nameMatching("get|set|setAccessible"))))
			.check(CLASSES);
	}

	@Test
	void publicApiNeedsNoSpring() {
		noClasses().that()
			.resideInAPackage(ROOT)
			.should()
			.dependOnClassesThat()
			.resideInAnyPackage("org.springframework..", "io.micrometer..", INTERNAL + "spring..",
					INTERNAL + "service..")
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
					"LowCardinalityKeyNames", "Example", "ExampleQuery", "ExampleSource", "ScopedExamples",
					"Calibration", "Approvals", "ToolAction", "State", "ActionNotPendingException", "ToolCallEvent",
					"Kind", "JsonGuardrailApprovalAutoConfiguration");
	}

}
