<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.springframework.boot</groupId>
    <artifactId>spring-boot-starter-parent</artifactId>
    <version>3.5.16</version>
    <relativePath/>
  </parent>
  <groupId>com.example</groupId>
  <artifactId>reports-parent</artifactId>
  <version>1.0</version>
  <packaging>pom</packaging>

  <modules>
    <module>formats</module>
    <module>reports</module>
  </modules>

  <properties>
    <clinit.executable>clinit</clinit.executable>
    <clinit.skip>false</clinit.skip>
    <clinit.updateBaseline>false</clinit.updateBaseline>
  </properties>
</project>
