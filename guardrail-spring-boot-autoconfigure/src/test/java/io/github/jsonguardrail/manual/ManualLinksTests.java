package io.github.jsonguardrail.manual;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

import static org.assertj.core.api.Assertions.assertThat;

/** Follows the links within the manual. */
class ManualLinksTests {

	private static final Path ROOT = Path.of("..");

	static Stream<String> pages() throws IOException {
		return Stream.concat(Stream.of("README.md", "CHANGELOG.md"), docs().stream());
	}

	@ParameterizedTest
	@MethodSource("pages")
	void eachLinkLeadsToAFileAndAHeading(String page) throws IOException {
		assertThat(links(page)).allSatisfy((link) -> {
			String[] parts = link.split("#", 2);
			Path target = parts[0].isEmpty() ? Path.of(page) : Path.of(page).resolveSibling(parts[0]);
			assertThat(ROOT.resolve(target)).exists();
			if (parts.length == 2) {
				assertThat(anchors(target.toString())).contains(parts[1]);
			}
		});
	}

	@Test
	void readmeLinksToEachPage() throws IOException {
		assertThat(links("README.md")).containsAll(docs());
	}

	private static List<String> docs() throws IOException {
		try (Stream<Path> files = Files.list(ROOT.resolve("docs"))) {
			return files.map((file) -> "docs/" + file.getFileName()).filter((name) -> name.endsWith(".md")).toList();
		}
	}

	private static List<String> links(String page) throws IOException {
		return prose(page).all("\\]\\((?!https?:)([^)\\s]+)\\)");
	}

	/** Returns the anchors that GitHub gives a page's headings. */
	private static List<String> anchors(String page) throws IOException {
		return prose(page).all("(?m)^#+ (.*)$")
			.stream()
			.map((heading) -> heading.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\d _-]", "").replace(' ', '-'))
			.toList();
	}

	private static Page prose(String page) throws IOException {
		return new Page(Page.of(page).text().replaceAll("(?s)```.*?```", ""));
	}

}
