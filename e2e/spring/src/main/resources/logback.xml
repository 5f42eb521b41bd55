<!-- Only what the cases log is printed, at the level that Spring Boot starts with. -->
<configuration>
  <appender name="out" class="ch.qos.logback.core.ConsoleAppender">
    <encoder>
      <pattern>%level %msg%n</pattern>
    </encoder>
  </appender>
  <logger name="cases" level="INFO"/>
  <root level="OFF">
    <appender-ref ref="out"/>
  </root>
</configuration>
