// japicmp runs this script on its findings. It reports a lost supertype even where that type is in an excluded package.
// No program may name an internal type, so such a loss is no break. A lost method or public supertype still is one.
def isInternal = { name -> name?.startsWith('io.github.jsonguardrail.internal.') }

jApiClasses.each { type ->
	if (isInternal(type.superclass.oldSuperclassName.orElse(null))) {
		type.superclass.compatibilityChanges.clear()
	}
	type.interfaces.findAll { isInternal(it.fullyQualifiedName) }.each { it.compatibilityChanges.clear() }
}
return jApiClasses
