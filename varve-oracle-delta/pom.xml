<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.varve</groupId>
    <artifactId>varve-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>varve-oracle-delta</artifactId>
  <description>Varve against delta-spark. Only tests, all in the slow profile.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <jackson.version>${spark.jackson.version}</jackson.version>
    <parquet.version>${spark.parquet.version}</parquet.version>
    <test.jvm.options>${spark.jvm.options}</test.jvm.options>
    <delta-spark.artifact>delta-spark_4.3_2.13</delta-spark.artifact>
    <delta-spark.version>${delta.version}</delta-spark.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.varve</groupId>
      <artifactId>varve-sql</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.varve</groupId>
      <artifactId>varve-spark</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.13</artifactId>
      <version>${spark.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.delta</groupId>
      <artifactId>${delta-spark.artifact}</artifactId>
      <version>${delta-spark.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <profiles>
    <!-- The connector also runs on the Spark before the latest. -->
    <profile>
      <id>spark-4.2</id>
      <properties>
        <spark.version>4.2.1</spark.version>
        <delta-spark.artifact>delta-spark_4.2_2.13</delta-spark.artifact>
        <delta-spark.version>4.4.1</delta-spark.version>
      </properties>
    </profile>
  </profiles>
</project>
