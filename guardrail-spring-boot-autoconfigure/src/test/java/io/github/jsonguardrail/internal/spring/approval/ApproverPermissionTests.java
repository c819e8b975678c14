package io.github.jsonguardrail.internal.spring.approval;

import java.util.ArrayList;
import java.util.List;

import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.service.MemoryId;
import dev.langchain4j.service.UserMessage;
import io.github.jsonguardrail.ActionNotPendingException;
import io.github.jsonguardrail.ToolAction;
import io.github.jsonguardrail.ToolAction.State;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.security.access.AccessDeniedException;
import org.springframework.security.access.prepost.PostAuthorize;
import org.springframework.security.access.prepost.PreAuthorize;
import org.springframework.security.authentication.TestingAuthenticationToken;
import org.springframework.security.config.annotation.method.configuration.EnableMethodSecurity;
import org.springframework.security.core.AuthenticationException;
import org.springframework.security.core.context.SecurityContextHolder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

/** A tool's own method security judges the approver. */
class ApproverPermissionTests {

	private static final Bank bank = new Bank(TestDatabase.pool(TestDatabase.H2.newUrl()), List.of(Secured.class));

	private static final List<String> runs = new ArrayList<>();

	@AfterEach
	void signOut() {
		SecurityContextHolder.clearContext();
		runs.clear();
	}

	@AfterAll
	static void stop() {
		bank.close();
	}

	@Test
	void approverWithoutThePermissionLeavesTheActionToSomeoneWhoHasIt() {
		String id = hold("bea");
		assertThatExceptionOfType(AuthenticationException.class).isThrownBy(() -> bank.approvals().approve(id, "x"));
		assertThatExceptionOfType(AccessDeniedException.class).isThrownBy(() -> approveAs("al", "ROLE_CLERK", id));
		assertThatExceptionOfType(AccessDeniedException.class).as("for a payment to the approver")
			.isThrownBy(() -> approveAs("bea", "ROLE_MANAGER", id));
		assertThat(bank.find(id).state()).isEqualTo(State.PENDING);
		assertThat(approveAs("cy", "ROLE_MANAGER", id).state()).isEqualTo(State.SUCCEEDED);
		assertThat(runs).containsExactly("cy paid bea");
	}

	@Test
	void refusalAfterTheToolHasRunDoesNotMakeItPendingAgain() {
		String id = hold("hidden");
		assertThat(approveAs("cy", "ROLE_MANAGER", id).state()).isEqualTo(State.FAILED);
		assertThatExceptionOfType(ActionNotPendingException.class)
			.isThrownBy(() -> approveAs("cy", "ROLE_MANAGER", id));
		assertThat(runs).containsExactly("cy paid hidden");
	}

	private static String hold(String payee) {
		bank.bean(SecuredTeller.class).chat(7L, "{\"payee\": \"" + payee + "\"}");
		return bank.approvals().pending().get(0).id();
	}

	private static ToolAction approveAs(String name, String role, String id) {
		SecurityContextHolder.getContext().setAuthentication(new TestingAuthenticationToken(name, "", role));
		return bank.approvals().approve(id, name);
	}

	interface SecuredTeller {

		String chat(@MemoryId Long customer, @UserMessage String arguments);

	}

	static class SecuredTill {

		@Tool
		@PreAuthorize("hasRole('MANAGER') and #payee != authentication.name")
		@PostAuthorize("returnObject.length() < 4")
		public String pay(String payee) {
			runs.add(SecurityContextHolder.getContext().getAuthentication().getName() + " paid " + payee);
			return payee;
		}

	}

	@Configuration(proxyBeanMethods = false)
	@EnableMethodSecurity
	static class Secured {

		@Bean
		SecuredTill securedTill() {
			return new SecuredTill();
		}

		@Bean
		SecuredTeller securedTeller(SecuredTill till) {
			return Bank.teller(SecuredTeller.class, till);
		}

	}

}
