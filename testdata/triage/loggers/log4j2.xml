<Configuration>
  <Appenders>
    <File name="text" fileName="logs/log4j.txt"><PatternLayout pattern="%d %level %l - %msg%n"/></File>
    <File name="root-first" fileName="logs/log4j-root-first.txt"><PatternLayout pattern="%d %msg %rEx%n"/></File>
    <File name="template" fileName="logs/log4j-template.json"><JsonTemplateLayout/></File>
    <File name="compact" fileName="logs/log4j-compact.json"><JsonLayout compact="true" eventEol="true"/></File>
    <File name="indented" fileName="logs/log4j-indented.json"><JsonLayout complete="true"/></File>
  </Appenders>
  <Loggers>
    <Root level="info">
      <AppenderRef ref="text"/>
      <AppenderRef ref="root-first"/>
      <AppenderRef ref="template"/>
      <AppenderRef ref="compact"/>
      <AppenderRef ref="indented"/>
    </Root>
  </Loggers>
</Configuration>
