package io.github.jsonguardrail.internal.spring;

import java.io.IOException;

import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.spring.LangChain4jAutoConfig;
import io.github.jsonguardrail.autoconfigure.shop.Shop;
import io.github.jsonguardrail.support.ScriptedModel;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

import org.springframework.aot.generate.ClassNameGenerator;
import org.springframework.aot.generate.DefaultGenerationContext;
import org.springframework.aot.generate.GeneratedFiles.Kind;
import org.springframework.aot.generate.InMemoryGeneratedFiles;
import org.springframework.aot.hint.MemberCategory;
import org.springframework.aot.hint.TypeReference;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.aot.ApplicationContextAotGenerator;
import org.springframework.javapoet.ClassName;

import static org.assertj.core.api.Assertions.assertThat;
import static org.springframework.aot.hint.predicate.RuntimeHintsPredicates.reflection;

/**
 * Reads the code that is generated for an {@code @AiService}. The consumer project runs
 * it, on both Boot lines.
 */
class AiServiceAotProcessorTests {

	private static final String FACTORY = "dev.langchain4j.service.spring.AiServiceFactory";

	private static final InMemoryGeneratedFiles FILES = new InMemoryGeneratedFiles();

	private static final DefaultGenerationContext GENERATION = new DefaultGenerationContext(
			new ClassNameGenerator(ClassName.get("com.acme", "App")), FILES);

	@BeforeAll
	static void generate() {
		try (AnnotationConfigApplicationContext context = new AnnotationConfigApplicationContext()) {
			context.register(Shop.class, Models.class, LangChain4jAutoConfig.class);
			new ApplicationContextAotGenerator().processAheadOfTime(context, GENERATION);
			GENERATION.writeGeneratedContent();
		}
	}

	@Test
	void serviceIsDefinedInItsOwnPackageWithItsWiringAndNoInstanceSupplier() throws IOException {
		String source = source(Shop.class.getName() + "__BeanDefinitions");
		assertThat(source.substring(source.indexOf("getClerkBeanDefinition")))
			.contains('"' + FACTORY + '"', "Shop.Clerk.class", "new RuntimeBeanReference(\"model\")")
			.doesNotContain("InstanceSupplier");
	}

	@Test
	void factoryCanBeCreatedByReflection() {
		assertThat(reflection().onType(TypeReference.of(FACTORY))
			.withMemberCategory(MemberCategory.INVOKE_DECLARED_CONSTRUCTORS)).accepts(GENERATION.getRuntimeHints());
	}

	@Test
	void servicesAreNotScannedOrWiredAgainAtStartUp() throws IOException {
		assertThat(source("com.acme.App__BeanFactoryRegistrations")).contains("shop.Clerk", "AiServicesAutoConfig")
			.doesNotContain("AiServiceScannerProcessor", "aiServicesRegistering");
	}

	private static String source(String className) throws IOException {
		return FILES.getGeneratedFileContent(Kind.SOURCE, className.replace('.', '/') + ".java");
	}

	@Configuration(proxyBeanMethods = false)
	static class Models {

		@Bean
		ChatModel model() {
			return new ScriptedModel();
		}

	}

}
