package io.github.jsonguardrail.internal.spring;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.module.ModuleDescriptor.Version;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

import org.jspecify.annotations.Nullable;

import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.support.PropertiesLoaderUtils;
import org.springframework.util.ClassUtils;

/**
 * Checks the LangChain4j that the build resolved. Its Spring starter asks for an older
 * one, and Maven may pick that.
 */
public final class LangChain4jVersions {

	private static final Version OLDEST = Version.parse("1.24.0");

	private LangChain4jVersions() {
	}

	/**
	 * Fails for a version that is not supported. A jar without Maven's descriptor, such
	 * as a shaded one, has no known version and passes.
	 */
	public static void check(@Nullable ClassLoader classLoader) {
		Map<String, String> versions = new TreeMap<>();
		for (String artifact : List.of("langchain4j", "langchain4j-core")) {
			version(artifact, classLoader).ifPresent((version) -> versions.put(artifact, version));
		}
		boolean old = versions.values()
			.stream()
			.anyMatch((version) -> Version.parse(version.split("-", 2)[0]).compareTo(OLDEST) < 0);
		if (old || Set.copyOf(versions.values()).size() > 1) {
			throw new InvalidDeclarationException("the dependencies " + versions,
					old ? "LangChain4j is older than " + OLDEST : "the versions of LangChain4j are mixed",
					"Pin both dev.langchain4j:langchain4j and dev.langchain4j:langchain4j-core to one version, "
							+ OLDEST + " or later, in <dependencyManagement>.");
		}
	}

	/** Returns whether there is {@code langchain4j}, and not just its core. */
	static boolean hasAiServices(@Nullable ClassLoader classLoader) {
		return ClassUtils.isPresent("dev.langchain4j.service.AiServices", classLoader);
	}

	private static Optional<String> version(String artifact, @Nullable ClassLoader classLoader) {
		ClassPathResource descriptor = new ClassPathResource(
				"META-INF/maven/dev.langchain4j/" + artifact + "/pom.properties", classLoader);
		try {
			return descriptor.exists()
					? Optional.ofNullable(PropertiesLoaderUtils.loadProperties(descriptor).getProperty("version"))
					: Optional.empty();
		}
		catch (IOException ex) {
			throw new UncheckedIOException(ex);
		}
	}

}
