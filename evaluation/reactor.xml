<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
		xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
	<modelVersion>4.0.0</modelVersion>

	<!-- Builds the contenders with the starter of this checkout, and keeps them out of the project's own build. -->
	<groupId>io.github.jsonguardrail</groupId>
	<artifactId>evaluation-reactor</artifactId>
	<version>0.1.0-SNAPSHOT</version>
	<packaging>pom</packaging>

	<modules>
		<module>../guardrail-spring-boot-autoconfigure</module>
		<module>../guardrail-spring-boot-starter</module>
		<module>pom.xml</module>
	</modules>
</project>
