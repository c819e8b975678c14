package io.github.jsonguardrail.evaluation;

import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;

import javax.tools.ToolProvider;

import com.fasterxml.jackson.databind.ObjectMapper;

/**
 * Compiles and loads the AI service that {@link RecordWriter} writes for a schema.
 */
final class CompiledService {

	private CompiledService() {
	}

	/**
	 * Returns the service's one method.
	 */
	static Method answering(String schema, Path folder) {
		try {
			Path source = Files.writeString(folder.resolve("Service.java"),
					RecordWriter.service(new ObjectMapper().readTree(schema)));
			if (ToolProvider.getSystemJavaCompiler()
				.run(null, null, null, "-proc:none", "-encoding", "UTF-8", source.toString()) != 0) {
				throw new IllegalArgumentException("The records for the answer's schema do not compile");
			}
			return new URLClassLoader(new URL[] { folder.toUri().toURL() }).loadClass("Service")
				.getMethod("answer", String.class);
		}
		catch (IOException | ReflectiveOperationException ex) {
			throw new IllegalStateException("The records for the answer's schema cannot be loaded", ex);
		}
	}

}
