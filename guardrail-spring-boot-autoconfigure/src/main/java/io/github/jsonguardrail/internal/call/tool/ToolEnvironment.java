package io.github.jsonguardrail.internal.call.tool;

import java.util.List;
import java.util.function.Supplier;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.Module;
import org.jspecify.annotations.Nullable;

import io.github.jsonguardrail.JsonGuardrail;
import io.github.jsonguardrail.ToolCallEvent;
import io.github.jsonguardrail.ToolRule;
import io.github.jsonguardrail.internal.guard.CallObserver;
import io.github.jsonguardrail.internal.guard.Settings;
import io.github.jsonguardrail.internal.guard.TypedRule;

/**
 * What the checks of tools take from the application. It is an interface so that this
 * package needs no Spring. Beans are asked for as late as possible, since a rule may
 * itself need the service that is being guarded.
 */
public interface ToolEnvironment {

	/** Returns the settings of a tool that has no annotation. It may create beans. */
	Settings binding();

	/** Returns the rules for a type, and for the types inside its containers. */
	Supplier<List<TypedRule>> outputRules(JavaType type);

	/** Returns whether a rule reaches a value in a type. It creates no bean. */
	boolean hasOutputRule(JavaType type);

	/** Returns the standard modules, which take no bean to make. */
	List<Module> modules();

	List<ToolRule> toolRules();

	List<? extends CallObserver> observers();

	/** Tells the application's listeners. It throws nothing. */
	void publish(ToolCallEvent event);

	/**
	 * Returns where held calls are kept. It is asked for only where calls can be held.
	 */
	HeldCallStore store();

	/** Creates a singleton bean, if the application has it and it is lazy. */
	void createSingleton(String bean);

	/** Returns the object behind any proxies of a tool bean. */
	Object target(Object bean);

	/**
	 * Returns the annotation on a tool or on a method that overrides it, if there is one.
	 */
	@Nullable JsonGuardrail annotationOf(ToolMethod method);

	/** Logs a warning once. */
	void warn(String warning);

}
