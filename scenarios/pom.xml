<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.lastcall</groupId>
    <artifactId>lastcall-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../pom.xml</relativePath>
  </parent>

  <artifactId>lastcall-scenarios</artifactId>
  <description>The lessons and the kinds of service, run as a user would run them.</description>

  <properties>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.lastcall</groupId>
      <artifactId>lastcall-junit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.lastcall</groupId>
      <artifactId>lastcall-runtime-process</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.lastcall</groupId>
      <artifactId>lastcall-kafka</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.lastcall</groupId>
      <artifactId>lastcall-rabbitmq</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.lastcall</groupId>
      <artifactId>lastcall-grpc</artifactId>
      <scope>test</scope>
    </dependency>
    <!-- This puts nothing on the class path: it only has the indexer built first. -->
    <dependency>
      <groupId>dev.lastcall</groupId>
      <artifactId>lastcall-target-indexer</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>dev.lastcall</groupId>
      <artifactId>lastcall-target-service</artifactId>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>org.slf4j</groupId>
          <artifactId>slf4j-simple</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.lastcall</groupId>
      <artifactId>lastcall-engine</artifactId>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>kinds</finalName>
    <sourceDirectory>kinds/services</sourceDirectory>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <manifest>
              <mainClass>com.example.kinds.Main</mainClass>
            </manifest>
          </archive>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
