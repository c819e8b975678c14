package io.github.jsonguardrail.manual;

import java.math.BigDecimal;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import javax.sql.DataSource;

import com.jayway.jsonpath.JsonPath;
import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.memory.chat.ChatMemoryProvider;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.MemoryId;
import dev.langchain4j.service.UserMessage;
import dev.langchain4j.store.memory.chat.ChatMemoryStore;
import dev.langchain4j.store.memory.chat.InMemoryChatMemoryStore;
import io.github.jsonguardrail.autoconfigure.JsonGuardrailApprovalAutoConfiguration;
import io.github.jsonguardrail.autoconfigure.JsonGuardrailAutoConfiguration;
import io.github.jsonguardrail.internal.spring.approval.TestDatabase;
import io.github.jsonguardrail.support.ScriptedModel;
import jakarta.servlet.Filter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.env.YamlPropertySourceLoader;
import org.springframework.boot.test.context.runner.WebApplicationContextRunner;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.PropertySource;
import org.springframework.core.io.ByteArrayResource;
import org.springframework.security.config.Customizer;
import org.springframework.security.config.annotation.method.configuration.EnableMethodSecurity;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configuration.EnableWebSecurity;
import org.springframework.security.core.userdetails.User;
import org.springframework.security.core.userdetails.UserDetailsService;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.test.web.servlet.MockMvc;
import org.springframework.test.web.servlet.ResultActions;
import org.springframework.test.web.servlet.request.MockHttpServletRequestBuilder;
import org.springframework.test.web.servlet.setup.MockMvcBuilders;
import org.springframework.web.context.WebApplicationContext;
import org.springframework.web.servlet.config.annotation.EnableWebMvc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.springframework.http.HttpHeaders.encodeBasicAuth;
import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.get;
import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.post;
import static org.springframework.test.web.servlet.result.MockMvcResultMatchers.jsonPath;
import static org.springframework.test.web.servlet.result.MockMvcResultMatchers.status;

/** Runs the page on approval as the manual prints it. */
class ApprovalRecipeTests {

	private static final String IMPORTS = Stream
		.of("java.security.Principal", "dev.langchain4j.memory.chat.ChatMemoryProvider",
				"org.springframework.context.event.EventListener", "org.springframework.http.HttpStatus",
				"org.springframework.security.access.prepost.PreAuthorize", "org.springframework.web.bind.annotation.*")
		.collect(Collectors.joining("; import ", "import ", ";"));

	private final ScriptedModel model = new ScriptedModel(call("refund", "{\"amount\":20}"),
			call("refund", "{\"amount\":250.50}"), call("closeAccount", "{}"), "A colleague will look at it.");

	private final Till till = new Till();

	private MockMvc mvc;

	private static AiMessage call(String tool, String arguments) {
		return AiMessage.from(ToolExecutionRequest.builder().name(tool).arguments(arguments).build());
	}

	@Test
	void onlyAnApproverDecidesAndTheConversationIsTold(@TempDir Path folder) throws Exception {
		Page page = Page.of("docs/approval.md");
		Page.compile(page.blocks("java").stream().map(IMPORTS::concat).toList(), folder);
		PropertySource<?> yaml = new YamlPropertySourceLoader()
			.load("page", new ByteArrayResource(page.blocks("yaml").get(0).getBytes(UTF_8)))
			.get(0);
		try (URLClassLoader loader = new URLClassLoader(new URL[] { folder.toUri().toURL() },
				getClass().getClassLoader())) {
			new WebApplicationContextRunner().withClassLoader(loader)
				.withConfiguration(AutoConfigurations.of(JsonGuardrailAutoConfiguration.class,
						JsonGuardrailApprovalAutoConfiguration.class))
				.withInitializer((context) -> context.getEnvironment().getPropertySources().addFirst(yaml))
				.withUserConfiguration(Shop.class, loader.loadClass("com.acme.LargeRefunds"),
						loader.loadClass("com.acme.ApprovalController"), loader.loadClass("com.acme.DecisionNotices"))
				.withBean(ScriptedModel.class, () -> this.model)
				.withBean(Till.class, () -> this.till)
				.run(this::decide);
		}
		assertThat(this.till.runs).containsExactly("refund 20", "refund 250.50");
		assertThat(this.model.texts(4)).endsWith("The held call refund {\"amount\":250.50} is now SUCCEEDED.",
				"The held call closeAccount {} is now DENIED.", "Any news?");
	}

	private void decide(WebApplicationContext context) throws Exception {
		this.mvc = MockMvcBuilders.webAppContextSetup(context)
			.addFilters(context.getBean("springSecurityFilterChain", Filter.class))
			.build();
		context.getBean(Support.class).chat(7L, "Refund both, and close my account.");
		List<String> ids = JsonPath
			.read(as("approver", get("/approvals")).andExpect(jsonPath("$[0].reason").value("The amount is over 100."))
				.andExpect(jsonPath("$[0].arguments.amount").value(250.5))
				.andReturn()
				.getResponse()
				.getContentAsString(), "$[*].id");
		as("approver", get("/approvals?after=" + ids.get(0))).andExpect(jsonPath("$[0].tool").value("closeAccount"));
		String approve = "/approvals/" + ids.get(0) + "/approve";
		String deny = "/approvals/" + ids.get(1) + "/deny";
		this.mvc.perform(post(approve)).andExpect(status().isUnauthorized());
		for (MockHttpServletRequestBuilder request : List.of(get("/approvals"), post(approve),
				post(deny).content("No"))) {
			as("customer", request).andExpect(status().isForbidden());
		}
		assertThat(this.till.runs).containsExactly("refund 20");
		as("approver", post(approve)).andExpect(jsonPath("$.state").value("SUCCEEDED"))
			.andExpect(jsonPath("$.decidedBy").value("approver"));
		as("approver", post(approve)).andExpect(status().isConflict());
		as("approver", post("/approvals/1/approve")).andExpect(status().isNotFound());
		as("approver", post(deny).content("Not yet")).andExpect(jsonPath("$.result").value("Not yet"));
		context.getBean(Support.class).chat(7L, "Any news?");
	}

	private ResultActions as(String user, MockHttpServletRequestBuilder request) throws Exception {
		return this.mvc.perform(request.header("Authorization", "Basic " + encodeBasicAuth(user, "x", UTF_8)));
	}

	interface Support {

		String chat(@MemoryId Long customer, @UserMessage String message);

	}

	static class Till {

		private final List<String> runs = new ArrayList<>();

		@Tool
		void refund(BigDecimal amount) {
			this.runs.add("refund " + amount);
		}

		@Tool
		void closeAccount() {
			this.runs.add("closeAccount");
		}

	}

	/** What the page expects the application to have. */
	@Configuration(proxyBeanMethods = false)
	@EnableWebMvc
	@EnableWebSecurity
	@EnableMethodSecurity
	static class Shop {

		@Bean
		DataSource dataSource() {
			return TestDatabase.pool(TestDatabase.H2.newUrl());
		}

		@Bean
		ChatMemoryProvider memories() {
			ChatMemoryStore store = new InMemoryChatMemoryStore();
			return (id) -> MessageWindowChatMemory.builder().id(id).chatMemoryStore(store).maxMessages(20).build();
		}

		@Bean
		Support support(ScriptedModel model, Till till, ChatMemoryProvider memories) {
			return AiServices.builder(Support.class).chatModel(model).tools(till).chatMemoryProvider(memories).build();
		}

		/** It lets every request through, so that only the page's code can refuse one. */
		@Bean
		SecurityFilterChain security(HttpSecurity http) throws Exception {
			return http.httpBasic(Customizer.withDefaults()).csrf((csrf) -> csrf.disable()).build();
		}

		@Bean
		UserDetailsService users() {
			return (name) -> User.withUsername(name)
				.password("{noop}x")
				.roles(name.equals("approver") ? "APPROVER" : "CUSTOMER")
				.build();
		}

	}

}
