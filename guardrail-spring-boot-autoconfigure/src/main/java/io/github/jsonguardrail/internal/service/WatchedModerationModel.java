package io.github.jsonguardrail.internal.service;

import java.util.List;

import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.internal.CurrentInvocation;
import dev.langchain4j.model.moderation.Moderation;
import dev.langchain4j.model.moderation.ModerationModel;
import dev.langchain4j.model.output.Response;

/**
 * Tells a call its moderation verdict as soon as there is one. LangChain4j reads it only
 * after the attempt loop has ended, and the loop would meanwhile send flagged input again
 * in each reprompt.
 */
record WatchedModerationModel(ModerationModel model, InvocationTracker calls) implements ModerationModel {

	@Override
	public Response<Moderation> moderate(List<ChatMessage> messages) {
		GuardedInvocation call = this.calls.find(CurrentInvocation.invocationId());
		boolean cleared = false;
		try {
			Response<Moderation> response = this.model.moderate(messages);
			cleared = !response.content().flagged();
			return response;
		}
		finally {
			if (call != null) {
				call.moderated(cleared);
			}
		}
	}

}
