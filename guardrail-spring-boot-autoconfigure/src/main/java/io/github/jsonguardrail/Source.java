package io.github.jsonguardrail;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks the parameters of an AI service method that hold the document to answer from. The
 * answer's {@link Verbatim} values must then be in those arguments, or in a tool result
 * of the same call. The other arguments, retrieved segments and earlier turns prove
 * nothing. A tool's arguments may also quote earlier turns.
 * <p>
 * Without this annotation, each argument that reaches the prompt counts. A template's own
 * words never do.
 * <p>
 * An argument can be a text, a {@code Document}, a {@code TextSegment}, a
 * {@code Content}, a {@code @StructuredPrompt}, or a collection, map or array of them.
 * Anything else counts as its {@code toString()}. A value must stand within one text. On
 * a plain model, the request's user messages are the arguments.
 * <p>
 * In earlier turns, the words of the service's own templates and of LangChain4j's default
 * {@code ContentInjector} are known, and left out. With another injector, the stored
 * message gets the attribute {@code guardrail.question}, which a memory store must keep,
 * as LangChain4j's serializer does.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.PARAMETER)
public @interface Source {

}
