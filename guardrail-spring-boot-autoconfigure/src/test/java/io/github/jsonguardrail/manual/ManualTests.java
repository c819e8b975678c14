package io.github.jsonguardrail.manual;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.service.output.OutputParsingException;
import io.github.jsonguardrail.support.Replies;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import io.github.jsonguardrail.support.Types.City;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.EngineFilter;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.platform.launcher.listeners.TestExecutionSummary;

import org.springframework.boot.test.context.ConfigDataApplicationContextInitializer;
import org.springframework.core.ResolvableType;
import org.springframework.test.util.ReflectionTestUtils;
import org.springframework.util.ClassUtils;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

/**
 * Compiles and runs the examples in the README and under {@code docs}.
 */
class ManualTests {

	@TempDir
	private Path folder;

	@Test
	void readmeDependencyIsTheStarter() throws IOException {
		assertThat(Page.of("guardrail-spring-boot-starter/pom.xml").text())
			.contains(Page.of("README.md").blocks("xml").get(0).lines().map(String::strip).toList());
	}

	@Test
	void readmeComparisonIsWhatHappens() throws Exception {
		String mail = Page.of("README.md").all("// \"(.*)\"").get(0);
		try (URLClassLoader loader = readmeApplication(List.of())) {
			Class<?> inbox = loader.loadClass("com.acme.Inbox");
			assertThat(Page.of("README.md").all("(?m)^\\| `(\\{.*) \\|$")).hasSize(4).allSatisfy((row) -> {
				String[] cells = row.split("`? \\| ");
				ScriptedModel model = new ScriptedModel(cells[0], "{\"order\": \"A-17\", \"items\": 2}");
				Object claim = ReflectionTestUtils.invokeMethod(Starter.guard(inbox, model), "read", mail);
				assertThat(claim).hasToString("Claim[order=A-17, items=2]");
				if (cells[2].startsWith("Reprompts")) {
					assertThat(model.texts(1).get(2)).contains(cells[2].split("`")[1]);
				}
				else {
					assertThat(model.requests()).hasSize(1);
				}
				Supplier<Object> bare = () -> ReflectionTestUtils
					.invokeMethod(Starter.builder(inbox, new ScriptedModel(cells[0])).build(), "read", mail);
				if (cells[1].equals("Throws")) {
					assertThatThrownBy(bare::get).isInstanceOf(OutputParsingException.class);
				}
				else {
					assertThat(bare.get())
						.isEqualTo(new ObjectMapper().readValue(cells[0],
								inbox.getMethod("read", String.class).getReturnType()))
						.isNotEqualTo(claim);
				}
			});
		}
	}

	@Test
	void readmeApplicationSendsAndThrowsWhatTheManualShows() throws Exception {
		Page readme = Page.of("README.md");
		List<String> shown = Page.of("docs/calling.md").blocks("text");
		String bad = readme.all("A reply such as `(.*?)`").get(0);
		ScriptedModel model = new ScriptedModel(bad,
				"Here: {\"number\": \"A-1\", \"issued\": \"2025-05-02\", \"total\": 9.50,}", bad);
		try (URLClassLoader loader = readmeApplication(List.of())) {
			Starter.runner()
				.withClassLoader(loader)
				.withInitializer(new ConfigDataApplicationContextInitializer())
				.withUserConfiguration(loader.loadClass("com.acme.Services"))
				.withBean(ChatModel.class, () -> model)
				.run((context) -> {
					Object reader = context.getBean("invoiceReader");
					assertThat((Object) ReflectionTestUtils.invokeMethod(reader, "extract", "text"))
						.hasToString("Invoice[number=A-1, issued=2025-05-02, total=9.50]");
					assertThat(model.texts(0).get(0)).endsWith(shown.get(1));
					assertThat(model.texts(1).get(2)).isEqualTo(readme.blocks("text").get(0));
					assertThatThrownBy(() -> ReflectionTestUtils.invokeMethod(reader, "extract", "text"))
						.hasMessageStartingWith(shown.get(0));
				});
		}
	}

	@Test
	void recipesReadWhatTheySay() throws Exception {
		Page.compile(Page.of("docs/recipes.md").blocks("java"), this.folder);
		try (URLClassLoader loader = new URLClassLoader(new URL[] { this.folder.toUri().toURL() },
				getClass().getClassLoader())) {
			String booking = "{\"name\": \"Berg\", \"guests\": 2, \"day\": \"2026-04-0%d\"}";
			Object reader = Starter.guard(loader.loadClass("com.acme.BookingReader"),
					new ScriptedModel(booking.formatted(4), booking.formatted(3)));
			assertThat((Object) ReflectionTestUtils.invokeMethod(reader, "read",
					"Two of us on 3 April 2026, name of Berg"))
				.hasToString("Booking[name=Berg, guests=2, day=Optional[2026-04-03]]");
			Object triage = Starter.guard(loader.loadClass("com.acme.Triage"),
					new ScriptedModel("Not a refund", "**delivery**"));
			assertThat((Object) ReflectionTestUtils.invokeMethod(triage, "classify", "Where is it?"))
				.hasToString("DELIVERY");
		}
	}

	@Test
	void examplesOfTestsPass() throws Exception {
		List<String> examples = new ArrayList<>(Page.of("docs/testing.md").blocks("java"));
		examples.add("@org.springframework.boot.autoconfigure.SpringBootApplication class Application { }");
		SummaryGeneratingListener listener = new SummaryGeneratingListener();
		try (URLClassLoader loader = readmeApplication(examples)) {
			ClassLoader usual = ClassUtils.overrideThreadContextClassLoader(loader);
			try {
				LauncherFactory.create()
					.execute(LauncherDiscoveryRequestBuilder.request()
						.selectors(DiscoverySelectors.selectPackage("com.acme"))
						.filters(EngineFilter.includeEngines("junit-jupiter"))
						.build(), listener);
			}
			finally {
				ClassUtils.overrideThreadContextClassLoader(usual);
			}
		}
		assertThat(listener.getSummary().getFailures()).map(TestExecutionSummary.Failure::getException).isEmpty();
		assertThat(listener.getSummary().getTestsSucceededCount()).isEqualTo(2);
	}

	@ParameterizedTest
	@ValueSource(strings = { "calling", "configuration", "migration", "observability", "recipes", "review", "rules",
			"schemas", "streaming", "tools" })
	void examplesCompile(String page) throws IOException {
		Page.compile(Page.of("docs/" + page + ".md").blocks("java"), this.folder);
	}

	@Test
	void repliesAreReadAsTheTableSays() throws IOException {
		assertThat(Page.of("docs/reading.md").all("(?m)^\\| `(.*City.*) \\|$")).isNotEmpty().allSatisfy((row) -> {
			String[] cells = row.split("`? \\| `?");
			ResolvableType type = cells[1].equals("City") ? ResolvableType.forClass(City.class)
					: ResolvableType.forClassWithGenerics(List.class, City.class);
			assertThat(Replies.read(Replies.guardrail(type.getType()), cells[0]))
				.isEqualTo(cells[2].startsWith("Rejected") ? null : new City(cells[2]));
		});
	}

	private URLClassLoader readmeApplication(List<String> moreSources) throws IOException {
		Page readme = Page.of("README.md");
		List<String> sources = new ArrayList<>(readme.blocks("java"));
		sources.addAll(moreSources);
		Page.compile(sources, this.folder);
		Files.writeString(this.folder.resolve("application.yml"), readme.blocks("yaml").get(0));
		return new URLClassLoader(new URL[] { this.folder.toUri().toURL() }, getClass().getClassLoader());
	}

}
