<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>example</groupId>
  <artifactId>pentacosm-embedding-example</artifactId>
  <version>1</version>
  <description>Tests that run against a Pentacosm server in their own JVM.</description>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <pentacosm.version>0.1.0-SNAPSHOT</pentacosm.version>
  </properties>

  <dependencyManagement>
    <dependencies>
      <!-- One version of Netty, Jackson and BSON for the server and the clients. -->
      <dependency>
        <groupId>io.pentacosm</groupId>
        <artifactId>pentacosm-parent</artifactId>
        <version>${pentacosm.version}</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>com.azure</groupId>
      <artifactId>azure-cosmos</artifactId>
      <version>4.81.0</version>
    </dependency>
    <dependency>
      <groupId>org.mongodb</groupId>
      <artifactId>mongodb-driver-sync</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.cassandra</groupId>
      <artifactId>java-driver-core</artifactId>
      <version>4.19.4</version>
    </dependency>
    <dependency>
      <groupId>org.apache.tinkerpop</groupId>
      <artifactId>gremlin-driver</artifactId>
      <version>3.8.1</version>
      <exclusions>
        <exclusion>
          <groupId>io.netty</groupId>
          <artifactId>netty-all</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>com.azure</groupId>
      <artifactId>azure-data-tables</artifactId>
      <version>12.5.9</version>
    </dependency>

    <dependency>
      <groupId>io.pentacosm</groupId>
      <artifactId>pentacosm-gateway</artifactId>
      <version>${pentacosm.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.5.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.6.1</version>
        <configuration>
          <systemPropertyVariables>
            <!-- The Cosmos SDK would otherwise ask the cloud's metadata address where it runs. -->
            <COSMOS.DISABLE_IMDS_ACCESS>true</COSMOS.DISABLE_IMDS_ACCESS>
            <!-- The server's certificate is self-signed. The SDK honours this for localhost only. -->
            <COSMOS.EMULATOR_SERVER_CERTIFICATE_VALIDATION_DISABLED>true</COSMOS.EMULATOR_SERVER_CERTIFICATE_VALIDATION_DISABLED>
          </systemPropertyVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
