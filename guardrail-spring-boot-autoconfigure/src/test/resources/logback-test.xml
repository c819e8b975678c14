<configuration>
	<appender name="console" class="ch.qos.logback.core.ConsoleAppender">
		<encoder>
			<pattern>%-5level %logger{0}: %msg%n</pattern>
		</encoder>
	</appender>
	<logger name="io.github.jsonguardrail" level="INFO"/>
	<!-- The load test has thousands of listeners that throw. -->
	<logger name="io.github.jsonguardrail.internal.call.Previews" level="ERROR"/>
	<root level="INFO">
		<appender-ref ref="console"/>
	</root>
</configuration>
