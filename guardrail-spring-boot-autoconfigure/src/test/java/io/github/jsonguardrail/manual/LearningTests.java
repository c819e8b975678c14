package io.github.jsonguardrail.manual;

import java.io.IOException;
import java.math.BigDecimal;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.BiConsumer;

import dev.langchain4j.data.embedding.Embedding;
import dev.langchain4j.data.segment.TextSegment;
import dev.langchain4j.model.embedding.EmbeddingModel;
import dev.langchain4j.model.output.Response;
import dev.langchain4j.store.embedding.EmbeddingStore;
import dev.langchain4j.store.embedding.inmemory.InMemoryEmbeddingStore;
import io.github.jsonguardrail.Checked;
import io.github.jsonguardrail.Example;
import io.github.jsonguardrail.ExampleSource;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import org.springframework.beans.BeanUtils;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationContext;
import org.springframework.test.util.ReflectionTestUtils;
import org.springframework.util.ClassUtils;

import static org.assertj.core.api.Assertions.assertThat;

/** Compiles and runs the code of the page on learning from reviews. */
class LearningTests {

	private static final String REPLY = "{\"vendor\":\"Bolt\",\"total\":3}";

	@TempDir
	private static Path folder;

	private static Page page;

	private static URLClassLoader loader;

	private final ScriptedModel model = new ScriptedModel(REPLY);

	@BeforeAll
	static void compile() throws IOException {
		page = Page.of("docs/learning.md");
		loader = page.load(folder);
	}

	@AfterAll
	static void close() throws IOException {
		loader.close();
	}

	@SuppressWarnings("unchecked")
	private static Class<Object> type(String name) {
		return (Class<Object>) ClassUtils.resolveClassName("com.acme." + name, loader);
	}

	private static Example<Object> example(String text, String vendor) {
		return new Example<>(text,
				BeanUtils.instantiateClass(type("Invoice").getDeclaredConstructors()[0], vendor, BigDecimal.TEN));
	}

	private ApplicationContextRunner application() {
		return Starter.runner()
			.withClassLoader(loader)
			.withBean(type("InvoiceReader"), () -> Starter.builder(type("InvoiceReader"), this.model).build());
	}

	private static List<Example<?>> shown(ApplicationContext context, String tenant, String text) {
		Checked<?> checked = ReflectionTestUtils.invokeMethod(context.getBean(type("InvoiceReader")), "read", tenant,
				text);
		return checked.examples();
	}

	@Test
	void fileIsShownAsEarlierTurns() throws IOException {
		Files.writeString(folder.resolve("invoices.jsonl"), page.blocks("jsonl").get(0));
		application().withPropertyValues(page.blocks("properties").get(0)).run((context) -> {
			shown(context, "north", "Bolt bills 3 euros");
			assertThat(this.model.texts(0)).containsExactly("Acme bills 12.50 euros",
					"{\"vendor\":\"Acme\",\"total\":12.50}", "Bolt bills 3 euros");
		});
	}

	@Test
	void scopedExamplesKeepTenantsApart() {
		application().withUserConfiguration(type("Reviews")).run((context) -> {
			Example<Object> reviewed = example("Acme bills 10", "Acme");
			ReflectionTestUtils.invokeMethod(context.getBean(ExampleSource.class), "add", "north", reviewed);
			assertThat(shown(context, "north", "Bolt bills 3")).containsExactly(reviewed);
			assertThat(shown(context, "south", "Bolt bills 3")).isEmpty();
		});
	}

	@Test
	void embeddingStoreRanksByMeaningWithinATenant() {
		application().withBean(EmbeddingModel.class, TopicModel::new)
			.withBean(EmbeddingStore.class, InMemoryEmbeddingStore::new)
			.withUserConfiguration(type("EmbeddedExamples"))
			.run((context) -> {
				BiConsumer<String, Example<?>> add = (tenant, example) -> ReflectionTestUtils
					.invokeMethod(context.getBean(ExampleSource.class), "add", tenant, example);
				Example<Object> travel = example("Acme: one flight", "Acme");
				Example<Object> food = example("Bolt bills for lunch", "Bolt");
				add.accept("north", travel);
				add.accept("north", food);
				add.accept("south", example("Cato: one train", "Cato"));
				add.accept("north", example("Bolt bills for a train", "Bolt"));
				assertThat(shown(context, "north", "Bolt bills for a train")).containsExactly(food, travel);
			});
	}

	@Test
	void calibratorFindsNoThresholdFromOneExample() {
		application().run((context) -> {
			OptionalDouble threshold = ReflectionTestUtils.invokeMethod(BeanUtils.instantiateClass(type("Calibrator")),
					"calibrate", List.of(example("Bolt bills 10", "Bolt")), context.getBean(type("InvoiceReader")),
					"north");
			assertThat(threshold).isEmpty();
			assertThat(this.model.texts(0).get(0)).startsWith("Bolt bills 10");
		});
	}

	/** Knows two topics: travel, and all else. */
	private static final class TopicModel implements EmbeddingModel {

		@Override
		public Response<List<Embedding>> embedAll(List<TextSegment> segments) {
			return Response.from(segments.stream()
				.map((segment) -> Embedding
					.from(segment.text().matches(".*(flight|train).*") ? new float[] { 1, 0 } : new float[] { 0, 1 }))
				.toList());
		}

	}

}
