package io.github.jsonguardrail.internal.aiservice;

import java.lang.reflect.Type;

import com.fasterxml.jackson.databind.type.TypeFactory;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.service.AiServiceContext;
import dev.langchain4j.service.TokenStream;
import dev.langchain4j.spi.services.TokenStreamAdapter;
import io.github.jsonguardrail.TypedStream;

/**
 * Lets an AI service method return a {@link TypedStream}. LangChain4j finds it as a
 * service provider.
 */
public final class ServiceStreamAdapter implements TokenStreamAdapter {

	@Override
	public boolean canAdaptTokenStreamTo(Type type) {
		return TypeFactory.rawClass(type) == TypedStream.class;
	}

	@Override
	public Object adapt(TokenStream tokens) {
		InvocationContext invocation = ServiceInternals.partOf(tokens, InvocationContext.class);
		if (ServiceInternals.partOf(tokens,
				AiServiceContext.class).eventListenerRegistrar instanceof InvocationTracker calls
				&& calls.methods().find(invocation) != null) {
			return new ServiceStream<>(tokens, invocation, calls);
		}
		throw new IllegalStateException(invocation.interfaceName() + "." + invocation.methodName()
				+ " returns a TypedStream, but is not guarded. Make the service a bean, or pass it to JsonGuardrailAttacher.attach");
	}

}
