<configuration>
  <appender name="text" class="ch.qos.logback.core.FileAppender">
    <file>logs/logback.txt</file>
    <encoder><pattern>%d %level [%thread] %logger - %msg%n%xEx</pattern></encoder>
  </appender>
  <appender name="root-first" class="ch.qos.logback.core.FileAppender">
    <file>logs/logback-root-first.txt</file>
    <encoder><pattern>%d %level %logger - %msg%n%rEx</pattern></encoder>
  </appender>
  <appender name="json" class="ch.qos.logback.core.FileAppender">
    <file>logs/logback.json</file>
    <encoder class="ch.qos.logback.classic.encoder.JsonEncoder"/>
  </appender>
  <root level="info">
    <appender-ref ref="text"/>
    <appender-ref ref="root-first"/>
    <appender-ref ref="json"/>
  </root>
</configuration>
