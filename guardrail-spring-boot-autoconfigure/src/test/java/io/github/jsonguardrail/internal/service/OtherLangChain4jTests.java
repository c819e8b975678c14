package io.github.jsonguardrail.internal.service;

import java.util.function.Supplier;

import dev.langchain4j.agentic.Agent;
import dev.langchain4j.agentic.AgenticServices;
import dev.langchain4j.service.UserMessage;
import dev.langchain4j.service.V;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import io.github.jsonguardrail.support.Types.City;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import org.springframework.asm.ClassReader;
import org.springframework.asm.ClassVisitor;
import org.springframework.asm.ClassWriter;
import org.springframework.asm.FieldVisitor;
import org.springframework.asm.MethodVisitor;
import org.springframework.asm.SpringAsmInfo;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.core.OverridingClassLoader;

import static org.assertj.core.api.Assertions.assertThat;

/** Starts with a version of LangChain4j's agents in which one field has another name. */
class OtherLangChain4jTests {

	@ParameterizedTest
	@ValueSource(strings = { "agent", "subagents", "output", "defaultPlannerInstance", "chatModelProvider",
			"streamingChatModelProvider", "agenticScopeDependent" })
	void missingFieldOfAnAgentStopsTheStartUp(String field) throws Exception {
		withWorkflowThatLacks(field).run((context) -> assertThat(context).getFailure()
			.hasStackTraceContaining("This version of LangChain4j is built differently")
			.hasStackTraceContaining("field named " + field));
	}

	@Test
	void fieldThatIsNotNeededMayChange() throws Exception {
		withWorkflowThatLacks("agentId").run((context) -> assertThat(context).hasNotFailed());
	}

	private static ApplicationContextRunner withWorkflowThatLacks(String field) throws Exception {
		Class<?> factory = new RenamingLoader(field).loadClass(Workflow.class.getName());
		Object workflow = ((Supplier<?>) factory.getConstructor().newInstance()).get();
		return Starter.runner().withPropertyValues(Starter.CITY).withBean(Object.class, () -> workflow);
	}

	public static class Workflow implements Supplier<Object> {

		@Override
		public Object get() {
			return AgenticServices.sequenceBuilder()
				.subAgents(AgenticServices.agentBuilder(Finder.class)
					.chatModel(new ScriptedModel("{}"))
					.outputKey("city")
					.build())
				.build();
		}

	}

	public interface Finder {

		@Agent
		@UserMessage("Find {{text}}")
		City find(@V("text") String text);

	}

	private static final class RenamingLoader extends OverridingClassLoader {

		private static final String AGENTS = "dev/langchain4j/agentic/";

		private final String field;

		RenamingLoader(String field) {
			super(OtherLangChain4jTests.class.getClassLoader());
			this.field = field;
		}

		@Override
		protected boolean isEligibleForOverriding(String name) {
			return name.replace('.', '/').startsWith(AGENTS) || name.startsWith(OtherLangChain4jTests.class.getName());
		}

		@Override
		protected byte[] transformIfNecessary(String className, byte[] bytes) {
			ClassReader reader = new ClassReader(bytes);
			ClassWriter writer = new ClassWriter(0);
			reader.accept(new ClassVisitor(SpringAsmInfo.ASM_VERSION, writer) {

				@Override
				public FieldVisitor visitField(int access, String name, String type, String signature, Object value) {
					return super.visitField(access, rename(reader.getClassName(), name), type, signature, value);
				}

				@Override
				public MethodVisitor visitMethod(int access, String name, String type, String signature,
						String[] exceptions) {
					return new MethodVisitor(this.api, super.visitMethod(access, name, type, signature, exceptions)) {

						@Override
						public void visitFieldInsn(int opcode, String owner, String name, String type) {
							super.visitFieldInsn(opcode, owner, rename(owner, name), type);
						}

					};
				}

			}, 0);
			return writer.toByteArray();
		}

		private String rename(String owner, String name) {
			return (owner.startsWith(AGENTS) && name.equals(this.field)) ? name + "Renamed" : name;
		}

	}

}
