<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- Stands outside the build: each peer needs its own versions of Netty and Guava, so each is a profile. -->
  <groupId>io.pentacosm</groupId>
  <artifactId>bench-peers</artifactId>
  <version>0</version>
  <packaging>pom</packaging>

  <profiles>
    <profile>
      <id>cassandra</id>
      <dependencies>
        <dependency>
          <groupId>org.apache.cassandra</groupId>
          <artifactId>cassandra-all</artifactId>
          <version>5.0.9</version>
        </dependency>
      </dependencies>
    </profile>
    <profile>
      <id>gremlin</id>
      <dependencies>
        <dependency>
          <groupId>org.apache.tinkerpop</groupId>
          <artifactId>gremlin-server</artifactId>
          <version>3.8.1</version>
        </dependency>
        <dependency>
          <groupId>org.apache.tinkerpop</groupId>
          <artifactId>tinkergraph-gremlin</artifactId>
          <version>3.8.1</version>
        </dependency>
      </dependencies>
    </profile>
    <profile>
      <id>mongo</id>
      <dependencies>
        <dependency>
          <groupId>de.bwaldvogel</groupId>
          <artifactId>mongo-java-server</artifactId>
          <version>1.47.0</version>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
