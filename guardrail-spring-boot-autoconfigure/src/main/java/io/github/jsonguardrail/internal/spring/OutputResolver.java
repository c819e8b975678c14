package io.github.jsonguardrail.internal.spring;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Decides which output guards each method of one service. An output that names the method
 * comes first, then one declared for the return type, and then one that an annotation on
 * some other method declares for it. Last comes the one that the method's own checks
 * imply.
 *
 * @param service the service
 * @param declarations all outputs
 * @param annotated the output that each annotated method asks for
 */
record OutputResolver(Class<?> service, Declarations declarations, Map<Method, Declaration> annotated) {

	private static final String REMEDY = "Remove one of them, set attach: false on one, or name the one to use with @JsonGuardrail(name = \"...\") on the service's methods.";

	List<Claim> claims() {
		List<Claim> claims = new ArrayList<>();
		for (ServiceMethod method : ServiceMethod.allOf(this.service)) {
			claimant(method).or(() -> implied(method))
				.filter(Declaration::isAttached)
				.ifPresent((output) -> claims.add(new Claim(method, output)));
		}
		return claims;
	}

	private Optional<Declaration> implied(ServiceMethod method) {
		return this.declarations.all().stream().filter((output) -> output.isImpliedBy(method.method())).findFirst();
	}

	private Optional<Declaration> claimant(ServiceMethod method) {
		Declaration asked = this.annotated.get(method.method());
		List<Declaration> naming = this.declarations.all()
			.stream()
			.filter((output) -> output == asked || (!output.methods().isEmpty() && output.isAttached()
					&& output.methods().stream().anyMatch((name) -> name.matches(this.service, method.method()))))
			.toList();
		if (!naming.isEmpty() || !method.returnsValue()) {
			return only(naming, method);
		}
		return method.layers()
			.stream()
			.filter(ServiceMethod::isGuardedByType)
			.map(this.declarations::of)
			.filter((outputs) -> !outputs.isEmpty())
			.findFirst()
			.flatMap((outputs) -> only(
					preferring(Declaration::isDeclaredForType, preferring(
							(output) -> output.isDeclaredForType() || this.annotated.containsValue(output), outputs)),
					method));
	}

	private static List<Declaration> preferring(Predicate<Declaration> preference, List<Declaration> outputs) {
		List<Declaration> preferred = outputs.stream().filter(preference).toList();
		return preferred.isEmpty() ? outputs : preferred;
	}

	private static Optional<Declaration> only(List<Declaration> outputs, ServiceMethod method) {
		if (outputs.size() > 1) {
			throw new InvalidDeclarationException(method.toString(),
					"two outputs claim this method: " + outputs.get(0) + " and " + outputs.get(1), REMEDY);
		}
		return outputs.stream().findFirst();
	}

	record Claim(ServiceMethod method, Declaration output) {
	}

}
