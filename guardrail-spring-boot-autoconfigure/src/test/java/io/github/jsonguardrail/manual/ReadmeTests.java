package io.github.jsonguardrail.manual;

import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Path;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.jsonguardrail.Checked;
import io.github.jsonguardrail.Evidence;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import org.springframework.beans.BeanUtils;
import org.springframework.test.util.ReflectionTestUtils;

import static io.github.jsonguardrail.manual.RefundCalls.refund;
import static org.assertj.core.api.Assertions.assertThat;

/** Compiles and runs the examples of the README. */
class ReadmeTests {

	private static final String RIGHT = "{\"order\": \"A-17\", \"items\": 2}";

	private static Page readme;

	private static URLClassLoader examples;

	@BeforeAll
	static void compile(@TempDir Path folder) throws IOException {
		readme = Page.of("README.md");
		examples = readme.load(folder);
	}

	@AfterAll
	static void close() throws IOException {
		examples.close();
	}

	@Test
	void dependencyIsTheStarter() throws IOException {
		assertThat(Page.of("guardrail-spring-boot-starter/pom.xml").text())
			.contains(readme.blocks("xml").get(0).lines().map(String::strip).toList());
	}

	@Test
	void comparisonIsWhatHappens() throws Exception {
		Class<?> inbox = examples.loadClass("com.acme.Inbox");
		Class<?> claim = examples.loadClass("com.acme.Claim");
		assertThat(readme.all("(?m)^\\| `(\\{.*) \\|$")).hasSize(3).allSatisfy((row) -> {
			String[] cells = row.split("`? \\| ");
			ScriptedModel model = new ScriptedModel(cells[0], RIGHT);
			Object guarded = read(Starter.guard(inbox, model));
			assertThat(guarded).hasToString("Claim[order=A-17, items=2]");
			assertThat(model.texts(1).get(2)).contains(cells[2].split("`")[1]);
			assertThat(read(Starter.builder(inbox, new ScriptedModel(cells[0])).build()))
				.isEqualTo(new ObjectMapper().readValue(cells[0], claim))
				.isNotEqualTo(guarded);
		});
	}

	@Test
	void toolRunsOnlyOnArgumentsThatPass() throws Exception {
		ScriptedModel model = new ScriptedModel(refund("A-71", "20"), refund("A-17", "200"), refund("A-17", "20"),
				RIGHT);
		read(Starter.guard(Starter.builder(examples.loadClass("com.acme.Inbox"), model)
			.tools(BeanUtils.instantiateClass(examples.loadClass("com.acme.Refunds")))));
		assertThat(RefundCalls.results(model)).satisfiesExactly((invented) -> assertThat(invented).contains("$.order"),
				(tooLarge) -> assertThat(tooLarge).contains("$.amount"), (ran) -> assertThat(ran).isEqualTo("Done"));
	}

	@Test
	void reviewHasEvidenceOrADoubt() throws Exception {
		Class<?> reviewer = examples.loadClass("com.acme.Reviewer");
		Checked<?> found = (Checked<?>) read(Starter.guard(reviewer, new ScriptedModel(RIGHT)));
		assertThat(found.needsReview()).isFalse();
		assertThat(found.evidence()).map(Evidence::path).containsExactly("$.order");
		Checked<?> invented = (Checked<?>) read(Starter.guard(reviewer, new ScriptedModel(RIGHT.replace("17", "71"))));
		assertThat(invented.doubts()).map(Problem::path).containsExactly("$.order");
	}

	private static Object read(Object service) {
		return ReflectionTestUtils.invokeMethod(service, "read", readme.all("// \"(.*)\"").get(0));
	}

}
