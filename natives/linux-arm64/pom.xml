<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.mien</groupId>
    <artifactId>mien-natives</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>mien-natives-linux-arm64</artifactId>
  <packaging>pom</packaging>
  <name>Mien natives for linux-arm64</name>
  <description>Adds the native libraries that Mien requires on linux-arm64, regardless of the build platform.</description>

  <properties>
    <mien.target>linux-arm64</mien.target>
  </properties>
</project>
