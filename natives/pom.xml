<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.mien</groupId>
    <artifactId>mien-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>mien-natives</artifactId>
  <packaging>pom</packaging>
  <name>Mien natives</name>
  <description>The parent of the POMs that each add one platform's native libraries.</description>

  <modules>
    <module>linux-x86_64</module>
    <module>linux-arm64</module>
    <module>macosx-arm64</module>
    <module>macosx-x86_64</module>
    <module>windows-x86_64</module>
  </modules>

  <properties>
    <mien.target>${mien.platform}</mien.target>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.bytedeco</groupId>
      <artifactId>javacpp</artifactId>
      <version>${javacpp.version}</version>
      <classifier>${mien.target}</classifier>
    </dependency>
    <dependency>
      <groupId>org.bytedeco</groupId>
      <artifactId>openblas</artifactId>
      <version>${openblas.version}</version>
      <classifier>${mien.target}</classifier>
    </dependency>
    <dependency>
      <groupId>org.bytedeco</groupId>
      <artifactId>opencv</artifactId>
      <version>${opencv.version}</version>
      <classifier>${mien.target}</classifier>
    </dependency>
  </dependencies>
</project>
