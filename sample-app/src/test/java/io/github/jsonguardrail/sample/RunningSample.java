package io.github.jsonguardrail.sample;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.util.FileSystemUtils;

/**
 * Runs the sample's web profile for one test class, on a database of its own. Declare it
 * in a static field with {@code @RegisterExtension}.
 */
public final class RunningSample implements BeforeAllCallback, BeforeEachCallback, AfterAllCallback {

	private final boolean scripted;

	private final List<String> arguments = new ArrayList<>(List.of("--spring.profiles.active=web", "--server.port=0",
			"--server.shutdown=immediate", "--sample.model.pause=0ms", "--spring.main.banner-mode=off"));

	private Path data;

	private ModelServer model;

	private ConfigurableApplicationContext context;

	private RunningSample(boolean scripted) {
		this.scripted = scripted;
	}

	public static RunningSample onTheScriptedModel() {
		return new RunningSample(true);
	}

	/**
	 * Uses the real client against a {@link #model() stub}, which each test finds empty.
	 */
	public static RunningSample onAStubServer() {
		return new RunningSample(false);
	}

	@Override
	public void beforeAll(ExtensionContext test) throws IOException {
		this.data = Files.createTempDirectory("sample-data");
		this.arguments.add("--sample.data=" + this.data);
		if (!this.scripted) {
			this.model = new ModelServer();
			this.arguments.add("--sample.model.base-url=" + this.model.baseUrl());
			this.arguments.add("--sample.model.name=some-model");
		}
		start();
	}

	@Override
	public void beforeEach(ExtensionContext test) {
		if (this.model != null) {
			this.model.reset();
		}
	}

	/** Stops the application, and starts it on the same database and a new port. */
	public void restart() {
		this.context.close();
		start();
	}

	private void start() {
		this.context = SpringApplication.run(SampleApplication.class, this.arguments.toArray(String[]::new));
	}

	public int port() {
		return this.context.getEnvironment().getRequiredProperty("local.server.port", Integer.class);
	}

	public String url(String path) {
		return "http://127.0.0.1:" + port() + path;
	}

	public ModelServer model() {
		return this.model;
	}

	public <T> T bean(Class<T> type) {
		return this.context.getBean(type);
	}

	@Override
	public void afterAll(ExtensionContext test) throws IOException {
		if (this.context != null) {
			this.context.close();
		}
		if (this.model != null) {
			this.model.close();
		}
		FileSystemUtils.deleteRecursively(this.data);
	}

}
