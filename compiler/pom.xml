<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.cloudloom</groupId>
    <artifactId>cloudloom</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>cloudloom-compiler</artifactId>
  <description>The type checker, the IR, its passes and the reference interpreter.</description>

  <dependencies>
    <dependency>
      <groupId>dev.cloudloom</groupId>
      <artifactId>cloudloom-grammar</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
      </resource>
      <!-- Java exports carry a copy of the scheduler's source. -->
      <resource>
        <directory>src/main/java</directory>
        <includes>
          <include>**/live/KeyframeScheduler.java</include>
        </includes>
      </resource>
    </resources>
  </build>
</project>
