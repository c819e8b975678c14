<?xml version="1.0" encoding="UTF-8"?>
<!-- A user's project: it knows the starter only by its coordinates. -->
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
		xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
	<modelVersion>4.0.0</modelVersion>

	<groupId>com.acme</groupId>
	<artifactId>consumer</artifactId>
	<version>1</version>

	<properties>
		<project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
		<maven.compiler.release>17</maven.compiler.release>
		<maven.compiler.parameters>true</maven.compiler.parameters>
	</properties>

	<dependencyManagement>
		<dependencies>
			<dependency>
				<groupId>org.springframework.boot</groupId>
				<artifactId>spring-boot-dependencies</artifactId>
				<version>${boot}</version>
				<type>pom</type>
				<scope>import</scope>
			</dependency>
		</dependencies>
	</dependencyManagement>

	<dependencies>
		<dependency>
			<groupId>io.github.jsonguardrail</groupId>
			<artifactId>guardrail-spring-boot-starter</artifactId>
			<version>@project.version@</version>
		</dependency>
	</dependencies>

	<build>
		<plugins>
			<plugin>
				<artifactId>maven-clean-plugin</artifactId>
				<version>3.5.0</version>
			</plugin>
			<plugin>
				<artifactId>maven-resources-plugin</artifactId>
				<version>3.3.1</version>
			</plugin>
			<plugin>
				<artifactId>maven-compiler-plugin</artifactId>
				<version>3.14.1</version>
				<configuration>
					<compileSourceRoots>
						<root>${project.basedir}/src/main/java</root>
						<root>${project.basedir}/src/${flavour}/java</root>
					</compileSourceRoots>
				</configuration>
			</plugin>
			<plugin>
				<groupId>org.codehaus.mojo</groupId>
				<artifactId>exec-maven-plugin</artifactId>
				<version>3.6.4</version>
				<configuration>
					<executable>${java.home}/bin/java</executable>
				</configuration>
				<executions>
					<execution>
						<id>usual</id>
						<configuration>
							<commandlineArgs>-cp %classpath com.acme.Consumer ${boot} usual</commandlineArgs>
						</configuration>
					</execution>
					<execution>
						<id>aot</id>
						<configuration>
							<commandlineArgs>-Dspring.aot.enabled=true -cp %classpath com.acme.Consumer ${boot} aot</commandlineArgs>
						</configuration>
					</execution>
				</executions>
			</plugin>
			<plugin>
				<groupId>org.springframework.boot</groupId>
				<artifactId>spring-boot-maven-plugin</artifactId>
				<version>${boot}</version>
				<configuration>
					<arguments>
						<argument>${boot}</argument>
						<argument>build</argument>
					</arguments>
				</configuration>
			</plugin>
		</plugins>
	</build>

	<profiles>
		<profile>
			<id>plain</id>
			<properties>
				<flavour>plain</flavour>
			</properties>
		</profile>
		<profile>
			<id>full</id>
			<properties>
				<flavour>full</flavour>
			</properties>
			<dependencies>
				<dependency>
					<groupId>org.springframework.boot</groupId>
					<artifactId>spring-boot-starter-validation</artifactId>
				</dependency>
				<dependency>
					<groupId>org.springframework.boot</groupId>
					<artifactId>spring-boot-starter-actuator</artifactId>
				</dependency>
				<dependency>
					<groupId>dev.langchain4j</groupId>
					<artifactId>langchain4j-spring-boot-starter</artifactId>
					<version>@langchain4j-starter.version@</version>
				</dependency>
			</dependencies>
		</profile>
	</profiles>
</project>
