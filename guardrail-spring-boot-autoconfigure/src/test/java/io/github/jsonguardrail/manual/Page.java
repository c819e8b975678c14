package io.github.jsonguardrail.manual;

import java.io.IOException;
import java.io.StringWriter;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * A page of the manual, with its examples.
 */
record Page(String text) {

	/** For the examples that show no package and no imports. */
	private static final String HEADER = Stream
		.of("java.io.IOException", "com.fasterxml.jackson.core.type.TypeReference",
				"com.fasterxml.jackson.databind.ObjectMapper", "java.math.BigDecimal", "java.time.DayOfWeek",
				"java.time.LocalDate", "java.util.*", "java.util.function.Consumer",
				"dev.langchain4j.memory.chat.MessageWindowChatMemory", "com.fasterxml.jackson.databind.JsonNode",
				"dev.langchain4j.agent.tool.Tool", "jakarta.validation.constraints.*", "java.util.concurrent.*",
				"com.fasterxml.jackson.databind.module.SimpleModule", "dev.langchain4j.data.message.*",
				"dev.langchain4j.guardrail.*", "dev.langchain4j.model.chat.*", "dev.langchain4j.model.chat.request.*",
				"dev.langchain4j.model.chat.response.*", "dev.langchain4j.service.*", "io.github.jsonguardrail.*",
				"io.github.jsonguardrail.autoconfigure.*", "io.github.jsonguardrail.problem.*",
				"org.junit.jupiter.api.Test", "org.springframework.beans.factory.annotation.Autowired",
				"org.springframework.boot.test.context.SpringBootTest", "org.springframework.context.annotation.*",
				"org.springframework.stereotype.Component",
				"org.springframework.test.context.bean.override.mockito.MockitoBean",
				"static org.assertj.core.api.Assertions.assertThat", "static org.mockito.BDDMockito.*")
		.collect(Collectors.joining("; import ", "package com.acme; import ", ";"));

	private static final Pattern TYPE_NAME = Pattern.compile("(?:class|record|interface) (\\w+)");

	static Page of(String name) throws IOException {
		return new Page(Files.readString(Path.of("..", name)));
	}

	List<String> blocks(String language) {
		return all("(?s)```" + language + "\n(.*?)\n```");
	}

	/**
	 * Returns the first group of each match.
	 */
	List<String> all(String regex) {
		return Pattern.compile(regex).matcher(this.text).results().map((match) -> match.group(1)).toList();
	}

	static void compile(List<String> examples, Path folder) throws IOException {
		List<Path> files = new ArrayList<>();
		for (String example : examples) {
			String name = TYPE_NAME.matcher(example).results().findFirst().orElseThrow().group(1);
			files.add(Files.writeString(folder.resolve(name + ".java"), withHeader(example)));
		}
		JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
		StringWriter errors = new StringWriter();
		try (StandardJavaFileManager manager = compiler.getStandardFileManager(null, null, null)) {
			boolean compiled = compiler
				.getTask(errors, manager, null, List.of("-proc:none", "-parameters", "-d", folder.toString()), null,
						manager.getJavaFileObjectsFromPaths(files))
				.call();
			assertThat(compiled).as(errors::toString).isTrue();
		}
	}

	/**
	 * Compiles the page's Java blocks into a folder, and returns a loader for them.
	 */
	URLClassLoader load(Path folder) throws IOException {
		compile(blocks("java"), folder);
		return new URLClassLoader(new URL[] { folder.toUri().toURL() }, Page.class.getClassLoader());
	}

	private static String withHeader(String example) {
		if (example.startsWith("package ")) {
			return example;
		}
		// Two packages of the header have a UserMessage.
		return HEADER + (example.contains("@UserMessage") ? "import dev.langchain4j.service.UserMessage;" : "")
				+ example;
	}

}
