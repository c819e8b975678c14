<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN"
		"https://checkstyle.org/dtds/configuration_1_3.dtd">
<!-- Layout is the formatter's job. These rules are about what it cannot see. -->
<module name="Checker">
	<property name="fileExtensions" value="java"/>
	<module name="NewlineAtEndOfFile"/>
	<module name="FileLength">
		<property name="max" value="500"/>
	</module>
	<!-- The builder is a released nested class, so its documented setters cannot move to a file of their own. -->
	<module name="SuppressionSingleFilter">
		<property name="checks" value="FileLength"/>
		<property name="files" value="JsonExtractorOutputGuardrail\.java"/>
	</module>
	<module name="TreeWalker">
		<module name="AvoidStarImport"/>
		<module name="RedundantImport"/>
		<module name="UnusedImports"/>
		<module name="UnusedLocalVariable"/>
		<module name="OneTopLevelClass"/>
		<module name="OuterTypeFilename"/>
		<module name="ModifierOrder"/>
		<module name="NeedBraces"/>
		<module name="EmptyCatchBlock"/>
		<module name="EmptyStatement"/>
		<module name="EqualsHashCode"/>
		<module name="FallThrough"/>
		<module name="InnerAssignment"/>
		<module name="MultipleVariableDeclarations"/>
		<module name="SimplifyBooleanExpression"/>
		<module name="SimplifyBooleanReturn"/>
		<module name="StringLiteralEquality"/>
		<module name="MissingOverride"/>
		<module name="TypeName"/>
		<module name="MethodName"/>
		<module name="MemberName"/>
		<module name="ParameterName"/>
		<module name="LocalVariableName"/>
		<module name="MethodLength">
			<property name="max" value="70"/>
		</module>
		<module name="NestedIfDepth">
			<property name="max" value="2"/>
		</module>
	</module>
</module>
