<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.cloudloom</groupId>
    <artifactId>cloudloom</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>cloudloom-graph</artifactId>
  <description>A graph's text as nodes and wires, the edits of them, and auto layout.</description>

  <dependencies>
    <dependency>
      <groupId>dev.cloudloom</groupId>
      <artifactId>cloudloom-compiler</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.cloudloom</groupId>
      <artifactId>cloudloom-nodes</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.eclipse.elk</groupId>
      <artifactId>org.eclipse.elk.alg.layered</artifactId>
      <version>0.10.0</version>
    </dependency>
    <!-- ELK needs this at run time, and does not declare it. -->
    <dependency>
      <groupId>org.eclipse.xtext</groupId>
      <artifactId>org.eclipse.xtext.xbase.lib</artifactId>
      <version>2.36.0</version>
      <scope>runtime</scope>
    </dependency>
  </dependencies>
</project>
