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

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

class ArchitectureTests {

	private static final String ROOT = "io.github.jsonguardrail";

	private static final List<String> TOP_DOWN = List.of(".autoconfigure", ".internal.observation", ".observation",
			".internal.declaration", ".internal.aiservice", "", ".internal.loop", ".internal.output",
			".internal.provider", ".internal.preview", ".internal.format", ".internal.reply", ".internal.scan",
			".internal.type", ".problem");

	private static final JavaClasses CLASSES = new ClassFileImporter()
		.withImportOption(new ImportOption.DoNotIncludeTests())
		.withImportOption((location) -> !location.contains("/test-classes/"))
		.importPackages(ROOT);

	private static String[] packages(List<String> suffixes) {
		return suffixes.stream().map((suffix) -> ROOT + suffix).toArray(String[]::new);
	}

	@Test
	void dependenciesPointDown() {
		assertThat(CLASSES.stream().map(JavaClass::getPackageName).distinct())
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
			"dev.langchain4j.service..,.internal.aiservice", "mutiny..,.internal.aiservice",
			"dev.langchain4j.model.chat..,.internal.format", "com.fasterxml..,.internal.type",
			"dev.langchain4j..,.internal.type" })
	void libraryIsUsedOnlyByTheTopLayers(String library, String lowest) {
		noClasses().that()
			.resideOutsideOfPackages(packages(TOP_DOWN.subList(0, TOP_DOWN.indexOf(lowest) + 1)))
			.should()
			.dependOnClassesThat()
			.resideInAPackage(library)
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
	void noTwoClassesShareASimpleName() {
		assertThat(CLASSES.stream()
			.map(JavaClass::getSimpleName)
			.filter((name) -> !name.isEmpty() && !name.equals("package-info"))).doesNotHaveDuplicates();
	}

	@Test
	void publicSurfaceIsWhatWasPromised() {
		assertThat(CLASSES.stream()
			.filter((type) -> type.getModifiers().contains(JavaModifier.PUBLIC)
					&& !type.getPackageName().contains(".internal"))
			.map(JavaClass::getSimpleName)).containsExactlyInAnyOrder("JsonExtractorOutputGuardrail", "Builder",
					"JsonGuardrail", "JsonGuardrailCustomizer", "OnTruncation", "InvalidReplyException", "Attempt",
					"Problem", "Kind", "JsonGuardrailAutoConfiguration", "JsonGuardrailAttacher", "OutputRule",
					"TypedStream", "RuleContext", "Verbatim", "GuardrailObservationContext",
					"GuardrailObservationConvention", "DefaultGuardrailObservationConvention",
					"GuardrailObservationDocumentation", "LowCardinalityKeyNames");
	}

}
