<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
		xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
	<modelVersion>4.0.0</modelVersion>

	<parent>
		<groupId>io.github.jsonguardrail</groupId>
		<artifactId>guardrail-parent</artifactId>
		<version>0.1.0-SNAPSHOT</version>
	</parent>
	<artifactId>guardrail-spring-boot-starter</artifactId>
	<name>JSON Guardrail starter</name>

	<dependencies>
		<dependency>
			<groupId>io.github.jsonguardrail</groupId>
			<artifactId>guardrail-spring-boot-autoconfigure</artifactId>
			<version>${project.version}</version>
		</dependency>
		<dependency>
			<groupId>org.springframework.boot</groupId>
			<artifactId>spring-boot-starter</artifactId>
		</dependency>
		<dependency>
			<groupId>dev.langchain4j</groupId>
			<artifactId>langchain4j</artifactId>
		</dependency>
		<dependency>
			<groupId>dev.langchain4j</groupId>
			<artifactId>langchain4j-core</artifactId>
		</dependency>
		<dependency>
			<groupId>com.fasterxml.jackson.datatype</groupId>
			<artifactId>jackson-datatype-jsr310</artifactId>
		</dependency>
		<dependency>
			<groupId>com.fasterxml.jackson.datatype</groupId>
			<artifactId>jackson-datatype-jdk8</artifactId>
		</dependency>
	</dependencies>

	<profiles>
		<profile>
			<!-- Installs the starter into a scratch repository, and builds src/it/consumer against it. -->
			<id>consumer</id>
			<build>
				<plugins>
					<plugin>
						<artifactId>maven-invoker-plugin</artifactId>
						<version>3.10.1</version>
						<configuration>
							<cloneProjectsTo>${project.build.directory}/it</cloneProjectsTo>
							<localRepositoryPath>${project.build.directory}/repository</localRepositoryPath>
							<settingsFile>src/it/settings.xml</settingsFile>
							<environmentVariables>
								<!-- Each build starts four JVMs, and all of them read this variable. -->
								<JAVA_TOOL_OPTIONS>${short-lived.jvm.options}</JAVA_TOOL_OPTIONS>
							</environmentVariables>
							<mergeUserSettings>true</mergeUserSettings>
							<streamLogsOnFailures>true</streamLogsOnFailures>
						</configuration>
						<executions>
							<execution>
								<goals>
									<goal>install</goal>
									<goal>run</goal>
								</goals>
							</execution>
						</executions>
					</plugin>
				</plugins>
			</build>
		</profile>
	</profiles>
</project>
