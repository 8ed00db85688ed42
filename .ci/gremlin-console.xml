<?xml version="1.0" encoding="UTF-8"?>
<!-- Names the Gremlin Console's jars, for .ci/package. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>io.pentacosm</groupId>
  <artifactId>gremlin-console-jars</artifactId>
  <version>1</version>
  <packaging>pom</packaging>

  <dependencies>
    <dependency>
      <groupId>org.apache.tinkerpop</groupId>
      <artifactId>gremlin-console</artifactId>
      <version>3.7.3</version>
    </dependency>
  </dependencies>
</project>
