package io.github.jsonguardrail.internal.spring;

import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.List;
import java.util.ServiceLoader;
import java.util.stream.Stream;

import com.fasterxml.jackson.databind.type.TypeFactory;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.model.output.Response;
import dev.langchain4j.service.guardrail.OutputGuardrails;
import dev.langchain4j.spi.classloading.ClassInstanceFactory;
import io.github.jsonguardrail.Checked;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.JsonGuardrail;
import io.github.jsonguardrail.internal.service.ReturnKind;
import io.github.jsonguardrail.internal.service.ServiceGuards;
import io.github.jsonguardrail.internal.shape.jackson.Layers;
import io.github.jsonguardrail.internal.shape.jackson.VerbatimMembers;
import org.jspecify.annotations.Nullable;

import org.springframework.core.annotation.AnnotatedElementUtils;

/**
 * Finds, at start-up, the errors in an AI service that would otherwise make each call
 * fail with an obscure exception.
 */
final class ServiceErrors {

	private ServiceErrors() {
	}

	/**
	 * Fails where LangChain4j is to create the guardrail, which it cannot give a type.
	 */
	static void checkGuardrailClasses(Class<?> service) {
		boolean named = Stream.<AnnotatedElement>concat(Stream.of(service), Arrays.stream(service.getMethods()))
			.map((element) -> element.getAnnotation(OutputGuardrails.class))
			.anyMatch((guardrails) -> guardrails != null
					&& List.of(guardrails.value()).contains(JsonExtractorOutputGuardrail.class));
		if (named && ServiceLoader.load(ClassInstanceFactory.class).findFirst().isEmpty()) {
			throw new InvalidDeclarationException("@OutputGuardrails on " + service.getName(),
					ServiceGuards.NO_CONSTRUCTOR, ServiceGuards.NO_CONSTRUCTOR_REMEDY);
		}
	}

	static void checkReturnTypes(Class<?> service, Declarations declarations, List<OutputResolver.Claim> claims) {
		for (ServiceMethod method : ServiceMethod.allOf(service)) {
			boolean claimed = claims.stream().anyMatch((claim) -> claim.method().equals(method));
			if (method.returnsValue()) {
				checkPlaceOfChecked(method);
			}
			if ((method.kind() == ReturnKind.TYPED_STREAM || method.returnsChecked()) && !claimed) {
				throw new InvalidDeclarationException(method.toString(),
						"it returns a " + ((method.kind() == ReturnKind.TYPED_STREAM) ? "TypedStream" : "Checked")
								+ ", but no attached output guards " + method.content().getTypeName(),
						"Put @JsonGuardrail on the method or on that type, or declare the type under guardrail.outputs.");
			}
			if (method.returnsText() && !claimed && VerbatimMembers.occursOnResultOf(method.method())) {
				throw new InvalidDeclarationException(method.toString(),
						"it has @Verbatim, but returns the reply's text, which has no values to look for",
						"Return a record with a @Verbatim String, or a List<@Verbatim String>.");
			}
			Type inner = responseContent(method);
			if (inner != null && (claimed || isAnnotated(service)
					|| Layers.of(inner)
						.stream()
						.anyMatch((layer) -> !declarations.of(layer).isEmpty() || isAnnotated(layer.getRawClass())))) {
				throw new InvalidDeclarationException(method.toString(),
						"it returns " + method.content().getTypeName()
								+ ", but LangChain4j puts only the model's message in a Response",
						"Return Result<" + inner.getTypeName()
								+ ">, which has the token usage and the finish reason too.");
			}
		}
	}

	/** A {@code Checked} is about one whole answer, so it cannot be an element of one. */
	private static void checkPlaceOfChecked(ServiceMethod method) {
		if (method.layers().stream().anyMatch((layer) -> layer.hasRawClass(Checked.class))) {
			throw new InvalidDeclarationException(method.toString(),
					"it returns " + method.method().getGenericReturnType().getTypeName()
							+ ", but a Checked goes around the whole answer, and needs its type argument",
					"Return a type such as Checked<List<Invoice>> or Checked<Optional<Invoice>>.");
		}
	}

	private static boolean isAnnotated(Class<?> type) {
		return AnnotatedElementUtils.hasAnnotation(type, JsonGuardrail.class);
	}

	private static @Nullable Type responseContent(ServiceMethod method) {
		return (method.returnsText() && method.content() instanceof ParameterizedType response
				&& response.getRawType() == Response.class
				&& !TypeFactory.rawClass(response.getActualTypeArguments()[0]).isAssignableFrom(AiMessage.class))
						? response.getActualTypeArguments()[0] : null;
	}

}
