package io.github.jsonguardrail.support;

import java.net.URL;
import java.net.URLClassLoader;

import io.github.jsonguardrail.JsonExtractorOutputGuardrail;

import org.springframework.boot.test.context.FilteredClassLoader;

/**
 * Loads the starter and a test's class afresh, on a class path that lacks a library.
 */
public final class AbsentLibrary {

	private AbsentLibrary() {
	}

	/**
	 * Returns a new instance of a public class, as an interface of the JDK's that it has.
	 * @param library the package that is to be absent
	 */
	@SuppressWarnings("unchecked")
	public static <T> T instantiate(Class<? extends T> type, String library) {
		URL[] own = { locationOf(JsonExtractorOutputGuardrail.class), locationOf(type) };
		ClassLoader others = new FilteredClassLoader((name) -> name.replace('/', '.').startsWith(library)
				|| name.replace('/', '.').startsWith("io.github.jsonguardrail."));
		try {
			return (T) new URLClassLoader(own, others).loadClass(type.getName()).getConstructor().newInstance();
		}
		catch (ReflectiveOperationException ex) {
			throw new IllegalStateException(ex);
		}
	}

	private static URL locationOf(Class<?> type) {
		return type.getProtectionDomain().getCodeSource().getLocation();
	}

}
