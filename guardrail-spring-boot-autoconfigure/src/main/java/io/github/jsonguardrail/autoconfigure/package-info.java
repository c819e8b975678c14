/**
 * Turns the outputs that an application declares into guardrail beans, and attaches those
 * to its AI services. An error in a declaration stops the start-up.
 * <h2>Which output guards a method</h2>
 * <p>
 * A method takes the first of these that there is:
 * <ul>
 * <li>The output that names it, by an annotation on it or its interface, or by
 * {@code methods}.</li>
 * <li>The output that is declared for its return type, or for what is in the collection,
 * array, map or {@code Optional} that it returns.</li>
 * <li>The output that an annotation on another method declares for that type.</li>
 * <li>The output that its own checks declare: {@code @Verbatim}, {@code @Source} or an
 * {@code OutputRule}. To do without it, declare the type with {@code attach: false}.</li>
 * </ul>
 * <p>
 * Text is guarded only by the first, and a boolean, a number or a date by the first or
 * the last. A generic class that is declared without type arguments stands for all of
 * them, but declaring {@code Invoice} does not guard {@code Page<Invoice>}. An output for
 * a container takes the settings that it leaves open from its element's output.
 * <p>
 * Inherited and overloaded methods are guarded, and so are the calls that a default
 * method makes. LangChain4j itself refuses an inherited method that returns a type
 * variable, and a default method of an interface that is not public.
 * <h2>Spring AOT</h2>
 * <p>
 * A type that cannot be bound stops only the start-up, and not {@code process-aot}, since
 * a customizer may mend it. Reflection hints cover each output that is declared at build
 * time, the {@code @Tool} methods of beans, and the services. Register the rest yourself:
 * what only a customizer brings in, an output that is first declared at run time, a tool
 * that is no bean, and the type of a guardrail that is built without being declared.
 * <p>
 * {@code langchain4j-spring-boot-starter} 1.12.2-beta22 does not start under AOT by
 * itself. So this starter leaves its scanning out of the generated code, also where
 * {@code guardrail.enabled} is false. {@code AiServiceRegisteredEvent} is then published
 * only at build time, and the models, memory and tools of an {@code @AiService} are fixed
 * there.
 */
@NullMarked
package io.github.jsonguardrail.autoconfigure;

import org.jspecify.annotations.NullMarked;
