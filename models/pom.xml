<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.mien</groupId>
    <artifactId>mien-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>mien-models</artifactId>
  <name>Mien models</name>
  <description>The pretrained models. Their training data is for research use.</description>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0.txt</url>
      <comments>For the code.</comments>
    </license>
    <license>
      <name>Non-commercial research use</name>
      <comments>For the pretrained models, under the terms of their training data. See META-INF/NOTICE.</comments>
    </license>
  </licenses>

  <dependencies>
    <dependency>
      <groupId>${project.groupId}</groupId>
      <artifactId>mien-applications</artifactId>
    </dependency>
    <dependency>
      <groupId>${project.groupId}</groupId>
      <artifactId>mien-core</artifactId>
      <type>test-jar</type>
    </dependency>
  </dependencies>
</project>
