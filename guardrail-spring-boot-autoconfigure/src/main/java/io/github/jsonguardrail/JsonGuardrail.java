package io.github.jsonguardrail;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Declares an output, as an entry under {@code guardrail.outputs} does. It goes on:
 * <ul>
 * <li>an output type, which may be an enum;</li>
 * <li>an AI service method, for its return type, or for {@link #type()} where the method
 * returns text or a stream;</li>
 * <li>an AI service interface, for each method that returns an object, a collection, a
 * map or an {@code Optional}.</li>
 * </ul>
 *
 * <p>
 * On a {@code @Tool} method it declares no output. It has that tool's arguments checked,
 * as {@code guardrail.tools.enabled} does for all. There, {@code repair},
 * {@code maxAttempts}, {@code reprompt}, {@code maxLength} and {@code maxDepth} apply,
 * and beat the properties under {@code guardrail.tools}.
 * <p>
 * Properties under {@code guardrail.outputs.<name>} beat these attributes, and these beat
 * {@code guardrail.defaults}. Some attributes are arrays only so that they can be left
 * unset. Give them one value: {@code @JsonGuardrail(strict = true, maxAttempts = 2)}. In
 * Kotlin that is {@code strict = [true]}.
 * <p>
 * The annotation is found in the application's auto-configuration packages, and on any AI
 * service bean and its parent interfaces.
 * <h2>How an answer is bound</h2>
 * <p>
 * A Jackson 2 mapper binds it, and Jackson's annotations apply. {@code @Description},
 * {@code @JsonPropertyDescription} and {@code @JsonClassDescription} reach the model. An
 * output also reads {@code java.time} types as ISO text or by a {@code @JsonFormat}
 * pattern, {@code Optional}, Kotlin classes, a class with one constructor that was
 * compiled with {@code -parameters}, and a sealed type without annotations, whose
 * variants are told apart by {@code "type"}. Only a custom deserializer knows its own
 * JSON, so the model is asked for any value there.
 * <p>
 * The caller gets what the model wrote, or a rejection. These are rejected:
 * <ul>
 * <li>An unknown or repeated key, a private field without accessors, an enum constant in
 * the wrong case, and a date written field by field.</li>
 * <li>A value that binding would change: {@code 3.7} for an {@code int}, 200 for a
 * {@code byte}, {@code "NaN"}, a number for a boolean, an enum or a {@code Date}, or a
 * day that does not exist. A {@code float} or {@code double} may round a fraction by less
 * than 0.005.</li>
 * <li>Null or nothing for a primitive, under {@code @NullMarked} or {@code @NonNull}, or
 * for a Kotlin type without {@code ?}, unless the property has a default. A default is
 * Kotlin's, or a value other than null, 0 or {@code false} that the class gives when it
 * is bound from {@code {}}.</li>
 * <li>An object with none of its properties, unless each is nullable or has a
 * default.</li>
 * </ul>
 * <p>
 * {@code "3"} and {@code 3.0} are accepted for an {@code int}, and {@code "null"} is null
 * for a text that may be null. A fraction in a {@code Map}, an {@code Object} or a
 * {@code JsonNode} is a {@code BigDecimal} where a {@code Double} would lose digits. An
 * {@code Optional} answer is empty for {@code null}, and for an object whose properties
 * are all there and blank.
 * <h2>Constraints</h2>
 * <p>
 * Each object that the model writes is checked with its Jakarta constraints, with or
 * without {@code @Valid}, by the application's {@code Validator}. Those on a
 * constructor's or a setter's parameter count too, so Kotlin needs no {@code @field:}. A
 * custom constraint is asked for by its message, where that is plain text.
 * <p>
 * Constraints on a service method hold for its answer, as in
 * {@code @Size(min = 2) List<@NotBlank String>}. Inside two wrappers or an
 * {@code Optional}, write them on the innermost type. A constraint that could not run
 * stops start-up, and so do Jackson 3's annotations and its {@code JsonNode}.
 * <h2>How a tool's arguments are bound</h2>
 * <p>
 * They are bound as an answer is, and the method gets exactly the values that were
 * checked, through any Spring proxy. So does its {@code @CompensateFor} method.
 * <ul>
 * <li>As in LangChain4j, {@code "high"} is read as {@code HIGH}, and a class with a
 * no-argument constructor is filled through its private fields.</li>
 * <li>An argument is optional with {@code @P(required = false)},
 * {@code @P(defaultValue = ...)}, {@code Optional}, {@code @Nullable} or a nullable
 * Kotlin type. So is a member that has a default, or a {@code @JsonProperty} that is not
 * required.</li>
 * <li>The constraints of injected parameters, such as {@code @ToolMemoryId}, are not
 * checked, since the model does not write those.</li>
 * <li>The model reads the constraints in the descriptions, since Claude's strict tools
 * refuse numeric keywords. A specification that was written by hand is sent as it is, and
 * is checked as well.</li>
 * <li>A rejection is a tool error to LangChain4j. It holds back
 * {@code ReturnBehavior.IMMEDIATE}, and under {@code compensateOnToolErrors} it rolls
 * back earlier tools. A {@code ToolArgumentsErrorHandler} is not asked about it.</li>
 * </ul>
 */
@Target({ ElementType.TYPE, ElementType.METHOD })
@Retention(RetentionPolicy.RUNTIME)
@Documented
public @interface JsonGuardrail {

	/**
	 * The output's name. By default it is the type's simple name in kebab case:
	 * {@code line-item}, or {@code line-item-list} for a list of them. A boolean, number
	 * or date is named after its method, as in {@code spam-filter-is-spam}.
	 * <p>
	 * Annotations with one name are one output, so give two methods of one type different
	 * names to give them different settings.
	 * @return the name
	 */
	String name() default "";

	/**
	 * The type that the text of a {@code String} or streaming method must bind to.
	 * <p>
	 * A {@code TokenStream}, {@code Flow.Publisher} or {@code Flux<String>} holds its
	 * text back until it is accepted, and then gives the clean JSON in one piece.
	 * Thinking and tool events pass as they come, from rejected attempts too.
	 * {@code onPartialResponseWithContext} also gets an empty piece when the first text
	 * arrives, with a handle that cancels the call. Where another output guardrail
	 * reprompts in a {@code TokenStream} or {@code Flux}, LangChain4j replays the text
	 * that it rejected, so read the text from the complete response.
	 * @return the type
	 */
	Class<?> type() default void.class;

	/**
	 * The number of rejected replies at which a call fails.
	 * @return one value, or none
	 */
	int[] maxAttempts() default {};

	/**
	 * The failure message.
	 * @return the message
	 */
	String message() default "";

	/**
	 * The reprompt, which may use <code>{{problems}}</code>, <code>{{format}}</code> and
	 * <code>{{type}}</code>.
	 * @return the template
	 */
	String reprompt() default "";

	/**
	 * Whether each property that is not nullable and has no default must be there, in its
	 * own JSON type.
	 * @return one value, or none
	 */
	boolean[] strict() default {};

	/**
	 * Whether to mend syntax slips that have exactly one reading.
	 * @return one value, or none
	 */
	boolean[] repair() default {};

	/**
	 * What to do when the model stops at its token limit.
	 * @return one value, or none
	 */
	OnTruncation[] onTruncation() default {};

	/**
	 * The most characters in a reply.
	 * @return one value, or none
	 */
	int[] maxLength() default {};

	/**
	 * The deepest nesting in a reply.
	 * @return one value, or none
	 */
	int[] maxDepth() default {};

	/**
	 * Whether to attach the guardrail to AI services. The bean is made either way.
	 * @return one value, or none
	 */
	boolean[] attach() default {};

}
